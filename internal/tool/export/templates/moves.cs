    // Slides down a wall that the stick leads into, or jumps off one that is in reach or just was.
    void UseWalls(Vector3 wish, float delta)
    {
        fallLimit = Unlimited;
        if (grounded || wallSlideSpeed == 0f && wallJumpHeight == 0f)
        {
            wallGraceLeft = 0f;
            wallLockLeft = 0f;
            wallSlid = 0f;
            return;
        }
        float gap = FindWall();
        if (gap < Unlimited) wallGraceLeft = coyoteTime + Rounding;
        bool pressing = gap <= WallTouch && Vector3.Dot(wish, wallAway) <= -0.25f;
        if (wallJumpHeight > 0f && wallGraceLeft > 0f && bufferLeft > 0f && coyoteLeft <= 0f)
        {
            level += wallAway * (wallJumpSpeed - Vector3.Dot(level, wallAway));
            transform.rotation = Quaternion.LookRotation(wallAway);
            Launch(wallJumpHeight);
            withheld = false;
            wallGraceLeft = 0f;
            wallLockLeft = wallJumpLock;
            wallSlid = 0f;
        }
        else if (wallSlideSpeed > 0f && pressing && vertical <= 0f && dashLeft <= 0f)
        {
            float faded = wallSlideFade > 0f ? Mathf.Min(1f, (wallSlid + delta / 2f) / wallSlideFade) : 0f;
            fallLimit = Mathf.Lerp(wallSlideSpeed, terminalSpeed, faded);
        }
    }

    // Returns the gap to the nearest wall in reach, or Unlimited, and notes which way that wall faces.
    float FindWall()
    {
        float reach = Mathf.Max(wallReach, WallTouch);
        float probe = (reach + controller.skinWidth) * 1.5f; // enough for a wall that is met at 45 degrees
        Vector3 justLeft = wallLockLeft > 0f ? wallAway : Vector3.zero;
        Vector3 low = transform.position + Vector3.up * bodyRadius;
        Vector3 high = transform.position + Vector3.up * ((crouched ? crouchHeight : bodyHeight) - bodyRadius);
        float nearest = Unlimited;
        foreach (Vector3 way in Around)
        {
            RaycastHit hit;
            if (!Physics.CapsuleCast(low, high, controller.radius, way, out hit, probe,
                    Physics.DefaultRaycastLayers, QueryTriggerInteraction.Ignore)) continue;
            if (Mathf.Abs(hit.normal.y) > 0.45f || Vector3.Dot(hit.normal, justLeft) > 0.5f) continue;
            float gap = -hit.distance * Vector3.Dot(way, hit.normal) - controller.skinWidth;
            if (gap > reach || gap >= nearest) continue;
            nearest = gap;
            wallAway = Flat(hit.normal).normalized;
        }
        return nearest;
    }

    void StartDash(Vector3 wish, float delta)
    {
        if (dashRefillsOnLanding && grounded) dashesUsed = 0;
        bool asked = dashHeld && !dashWasHeld || dashChained;
        dashChained = asked && dashLeft > 0f && dashLeft <= bufferTime / 2f + Rounding;
        if (asked && dashLeft <= 0f && dashesUsed < dashCharges)
        {
            dashLeft = dashPause + dashTime;
            dashesUsed++;
            if (wish != Vector3.zero) transform.rotation = Quaternion.LookRotation(wish);
            dashWay = Aim(wish);
            if (dashWay.y != 0f || dashPause > 0f || !JustJumped())
            {
                vertical = 0f;
                EndArc();
            }
        }
        recharged = dashesUsed > 0 && !dashRefillsOnLanding ? recharged + delta : 0f;
        if (recharged > 0f && recharged >= dashRecharge - Rounding)
        {
            recharged -= dashRecharge;
            dashesUsed--;
        }
    }

    // The nearest to the stick of the ways that are a multiple of 45 degrees above the level.
    Vector3 Aim(Vector3 wish)
    {
        Vector3 facing = Flat(transform.forward).normalized;
        if (!dashAimed || rise == 0f || rise < 0f && grounded) return facing;
        const float eighth = Mathf.PI / 4f;
        float angle = Mathf.Round(Mathf.Atan2(rise, wish.magnitude) / eighth) * eighth;
        return facing * Mathf.Cos(angle) + Vector3.up * Mathf.Sin(angle);
    }

    // Spends whatever part of a frame belongs to a dash, and returns the move.
    Vector3 Dash(Vector3 wish, float delta)
    {
        if (dashLeft <= 0f) return Vector3.zero;
        float moving = Mathf.Min(dashLeft, delta) - Mathf.Clamp(dashLeft - dashTime, 0f, delta);
        bool ends = dashLeft <= delta + Rounding;
        dashLeft = ends ? 0f : dashLeft - delta;
        Vector3 after = moving > Rounding ? dashWay * dashSpeed : Vector3.zero;
        if (ends) after = ExitVelocity(wish);
        if (dashWay.y > 0f)
        {
            grounded = false;
            coyoteLeft = 0f;
        }
        level = Flat(after);
        if (!grounded && (dashWay.y != 0f || vertical <= 0f)) vertical = after.y;
        if (ends && dashHangs && !grounded) hanging = true;
        return dashWay * (dashSpeed * moving);
    }

    Vector3 ExitVelocity(Vector3 wish)
    {
        float speed = dashExitSpeed > 0f ? dashExitSpeed : Mathf.Min(dashSpeed, TopSpeed(wish));
        Vector3 exit = dashExitSpeed > 0f ? Flat(dashWay) * speed : Vector3.ClampMagnitude(Flat(dashWay) * dashSpeed, speed);
        exit.y = dashWay.y * speed * (dashWay.y > 0f ? dashExitRise : 1f);
        return exit;
    }
