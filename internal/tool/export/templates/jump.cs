    bool JumpPressed() { return jumpHeld && !jumpWasHeld; }

    void ReadJump()
    {
        if (grounded)
        {
            coyoteLeft = coyoteTime + Rounding;
            doubleJumpsUsed = 0;
            aloftFor = 0f;
            EndArc();
        }
        if (JumpPressed()) bufferLeft = bufferTime + Rounding;
        if (!jumpHeld) holdLeft = 0f;
    }

    void Jump(Vector3 wish)
    {
        bool asked = withheld || JumpPressed() && bufferLeft > 0f;
        withheld = false;
        if (bufferLeft > 0f && coyoteLeft > 0f && jumpHeight > 0f)
        {
            float climb = grounded ? -Vector3.Dot(level, floor) / floor.y : 0f;
            Launch(jumpHeight);
            // Running uphill, the slope could rise as fast as the jump and swallow it.
            vertical = Mathf.Max(vertical, climb + vertical / 2f);
            level += wish * jumpBoost;
            aloftFor = 0f;
        }
        else if (asked && coyoteLeft <= 0f && doubleJumpsUsed < doubleJumps)
        {
            withheld = AboutToLand();
            if (withheld) return;
            Launch(doubleJumpHeight);
            doubleJumpsUsed++;
        }
    }

    void Launch(float height)
    {
        vertical = LaunchSpeed(height);
        grounded = false;
        jumping = true;
        hanging = false;
        holdLeft = holdTime;
        bufferLeft = 0f;
        coyoteLeft = 0f;
    }

    void EndArc()
    {
        jumping = false;
        hanging = false;
        holdLeft = 0f;
    }

    // Returns whether a jump is so new that its press and one of dash were meant together.
    bool JustJumped()
    {
        if (!jumping || doubleJumpsUsed > 0) return false;
        float age = holdTime > 0f ? aloftFor : (LaunchSpeed(jumpHeight) - vertical) / gravity;
        return age <= bufferTime / 2f + Rounding;
    }

    // Returns whether the fall meets ground within the jump buffer, so that a press is meant for that ground.
    bool AboutToLand()
    {
        if (dashLeft > 0f || bufferLeft <= 0f) return false;
        float before = vertical;
        Vector3 path = level * bufferLeft + Vector3.up * Fall(bufferLeft);
        vertical = before;
        Ray foot = new Ray(transform.position + Vector3.up * bodyRadius, path);
        RaycastHit hit;
        return Physics.SphereCast(foot, controller.radius, out hit, path.magnitude + controller.skinWidth,
            Physics.DefaultRaycastLayers, QueryTriggerInteraction.Ignore) && Walkable(hit.normal);
    }

    // The speed that takes a held jump to a height, with its hold and the hang at its top allowed for.
    float LaunchSpeed(float height)
    {
        float energy = 2f * gravity * height;
        float spared = gravity * holdTime; // the speed that gravity would have taken during the hold
        float sparedInHang = spared * apexGravity;
        float allInHang = Mathf.Sqrt(energy * apexGravity + sparedInHang * sparedInHang) - sparedInHang;
        if (allInHang < apexSpeed) return allInHang;
        return Mathf.Sqrt(energy - apexSpeed * apexSpeed * (1f / apexGravity - 1f) + spared * spared) - spared;
    }

    // Changes the vertical velocity, and returns the height gained. The frame is cut wherever gravity changes.
    float Fall(float seconds)
    {
        if (seconds <= 0f) return 0f;
        bool held = jumping && jumpHeld;
        bool hangs = (held || hanging) && apexGravity != 1f;
        float fastest = -Mathf.Min(terminalSpeed, fallLimit);
        vertical = Mathf.Max(vertical, fastest);
        float kept = held && vertical > 0f ? Mathf.Clamp(holdLeft, 0f, seconds) : 0f;
        float gained = vertical * kept;
        seconds -= kept;
        while (seconds > 0f && vertical > fastest)
        {
            float pull = gravity;
            float until = 0f;
            if (hangs && vertical > apexSpeed) until = apexSpeed;
            else if (hangs && vertical > -apexSpeed)
            {
                pull *= apexGravity;
                until = Mathf.Max(-apexSpeed, fastest);
            }
            else if (vertical <= 0f)
            {
                pull *= fallGravity;
                until = fastest;
            }
            else if (jumping && !held) pull *= releaseGravity;
            float span = seconds;
            float next = vertical - pull * seconds;
            if (next < until)
            {
                span = (vertical - until) / pull;
                next = until;
            }
            gained += (vertical + next) / 2f * span;
            vertical = next;
            seconds -= span;
        }
        return gained + vertical * seconds;
    }
