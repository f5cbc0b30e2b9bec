    void Move(Vector3 travel)
    {
        Vector3 goal = transform.position + travel;
        bool walking = grounded;
        underfoot = null;
        highestWall = NoWall;
        // Unity steps up in the air too, which would add a step's height to every jump.
        if (walking) MoveOverSteps(travel);
        else if ((controller.Move(travel) & CollisionFlags.Above) != 0) vertical = Mathf.Min(vertical, 0f);
        // Even rising, it lands on a slope that rises faster.
        bool mayLand = vertical <= 0f || underfoot != null && Walkable(underfoot.normal);
        grounded = mayLand && Stand() || walking && SnapDown(travel);
        if (grounded) vertical = 0f;
        else if (underfoot != null) SlideOff(transform.position.y - goal.y);
        if (grounded && !walking && highestWall == NoWall) MoveOverSteps(Flat(goal - transform.position)); // what the landing took from the move
    }

    void MoveOverSteps(Vector3 travel)
    {
        Vector3 start = transform.position, before = level;
        // A step is measured from where the foot touches. Unity measures it from the capsule, a skin above
        // the feet. A tenth of the skin is left, so that a step of just the limit is climbed.
        controller.stepOffset = Mathf.Clamp(footing + stepHeight - controller.skinWidth * 0.9f, 0f, controller.height);
        controller.Move(travel);
        controller.stepOffset = 0f;
        // Unity lifts the capsule by a step before it moves, which would shut it out of a low doorway.
        if (highestWall <= start.y + (crouched ? crouchHeight : bodyHeight)) return;
        level = before;
        controller.Move(Flat(start + travel - transform.position) + Vector3.up * travel.y);
    }

    // Looks for ground under the end of a walk, and comes back up if there is none.
    bool SnapDown(Vector3 travel)
    {
        float aloft = transform.position.y - (underfoot == null ? travel.y : 0f);
        float slopeDrop = Flat(travel).magnitude * Mathf.Tan(maxSlope * Mathf.Deg2Rad);
        controller.Move(Vector3.down * (snap + slopeDrop));
        if (Stand()) return true;
        controller.Move(Vector3.up * (aloft - transform.position.y));
        underfoot = null;
        return false;
    }

    // Returns whether what is underfoot is ground. isGrounded would say so of any cliff or corner.
    // The round foot rests on the edge of a step, but leaves a real ledge.
    bool Stand()
    {
        if (underfoot == null) return false;
        Vector3 outward = Flat(underfoot.normal).normalized;
        Vector3 below = FaceUnder(underfoot.point + outward * PastEdge, Mathf.Max(stepHeight, snap));
        footing = Mathf.Max(0f, underfoot.point.y - transform.position.y);
        floor = Walkable(below) ? below : Vector3.up;
        if (Walkable(underfoot.normal))
            return Walkable(below) || Vector3.Dot(level, outward) <= Mathf.Sqrt(gravity * bodyRadius);
        return Walkable(below) && Walkable(FaceUnder(underfoot.point - outward * PastEdge, 0f));
    }

    // The normal of the face at a point, or within a depth under it. It is zero if there is none.
    Vector3 FaceUnder(Vector3 point, float depth)
    {
        float reach = PastEdge * Mathf.Tan(maxSlope * Mathf.Deg2Rad) + 0.005f;
        int count = Physics.RaycastNonAlloc(point + Vector3.up * reach, Vector3.down, faces, depth + 2f * reach,
            Physics.DefaultRaycastLayers, QueryTriggerInteraction.Ignore);
        int nearest = -1;
        for (int i = 0; i < count; i++)
            if (faces[i].collider != controller && (nearest < 0 || faces[i].distance < faces[nearest].distance)) nearest = i;
        return nearest < 0 ? Vector3.zero : faces[nearest].normal;
    }

    // Unity stops a fall at any face, however steep, so the rest of the drop is taken along the face.
    void SlideOff(float drop)
    {
        Vector3 outward = Flat(underfoot.normal);
        if (drop <= 0f || Walkable(underfoot.normal)) return;
        controller.Move(outward * (drop * underfoot.normal.y / Vector3.Dot(outward, outward)) + Vector3.down * drop);
    }

    bool Walkable(Vector3 normal) { return normal.y >= Mathf.Cos(maxSlope * Mathf.Deg2Rad) - 0.001f; }

    // A wall takes away the velocity that points into it. A step that can be climbed is no wall.
    void OnControllerColliderHit(ControllerColliderHit hit)
    {
        bool downward = hit.moveDirection.y < -0.99f;
        if (downward || Walkable(hit.normal)) underfoot = hit;
        if (Walkable(hit.normal) || Walkable(-hit.normal) || grounded && downward) return;
        highestWall = Mathf.Max(highestWall, hit.point.y);
        Vector3 away = Flat(hit.normal).normalized;
        level -= away * Mathf.Min(0f, Vector3.Dot(level, away));
    }
