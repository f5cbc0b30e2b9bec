{{define "steering settings.cs"}}{{if eq .Model "quake"}}    public float friction = ${quake.friction}f; // share of the speed lost in a second, on the ground
    public float stopSpeed = ${quake.stop_speed}f; // m/s, under which friction is as strong as at it
    public float accelerate = ${quake.accelerate}f; // top speeds a second
    public float airAccelerate = ${quake.air_accelerate}f; // top speeds a second
{{- else if eq .Model "unreal"}}    public float maxAcceleration = ${unreal.max_acceleration}f; // m/s^2
    public float groundFriction = ${unreal.ground_friction}f; // how quickly the velocity swings round to the stick
    public float brakingDecelerationWalking = ${unreal.braking_deceleration_walking}f; // m/s^2
    public float brakingFrictionFactor = ${unreal.braking_friction_factor}f;
    public bool useSeparateBrakingFriction = ${unreal.use_separate_braking_friction};
    public float brakingFriction = ${unreal.braking_friction}f;
    public float airControl = ${unreal.air_control}f; // share of the acceleration
    public float airControlBoost = ${unreal.air_control_boost_multiplier}f; // times that, at a low speed; 0 is off
    public float airControlBoostSpeed = ${unreal.air_control_boost_velocity_threshold}f; // m/s
    public float fallingLateralFriction = ${unreal.falling_lateral_friction}f;
    public float brakingDecelerationFalling = ${unreal.braking_deceleration_falling}f; // m/s^2
{{- else}}    public float acceleration = ${walk.acceleration}f; // m/s^2
    public float braking = ${walk.braking}f; // m/s^2
    public float turning = ${walk.turning}f; // times acceleration, across or against the velocity
    public float overspeed = ${walk.overspeed}f; // times the rate at which speed above the stick's is lost
    public float airAcceleration = ${air.acceleration}f; // m/s^2
    public float airBraking = ${air.braking}f; // share of that, with the stick let go
{{- end}}
{{- end}}    float TopSpeed(Vector3 wish)
    {
        if (crouched) return crouchSpeed;
        return sprintHeld && wish != Vector3.zero ? sprintSpeed : walkSpeed;
    }

    bool Slides()
    {
        bool fast = level.magnitude > crouchSpeed + 0.001f;
        return slideBraking > 0f && grounded && WantsToCrouch() && fast && dashLeft <= 0f;
    }

    // Changes the level velocity, and returns the level move. A slide or a wall jump's lock comes first.
    Vector3 Steer(Vector3 wish, float seconds)
    {
        Vector3 before = level;
        float unsteered = Mathf.Clamp(wallLockLeft, 0f, seconds);
        if (sliding)
        {
            unsteered = Mathf.Min(seconds, (level.magnitude - crouchSpeed) / slideBraking);
            level = Vector3.MoveTowards(level, Vector3.zero, slideBraking * unsteered);
        }
        Vector3 travel = (before + level) * (unsteered / 2f);
        return travel + FollowStick(wish, seconds - unsteered);
    }
{{if eq .Model "direct"}}
    Vector3 FollowStick(Vector3 wish, float seconds)
    {
        Vector3 before = level;
        Vector3 goal = wish * TopSpeed(wish);
        float rate = Rate(goal);
        float changing = rate > 0f ? Mathf.Min(seconds, Vector3.Distance(level, goal) / rate) : seconds;
        level = Vector3.MoveTowards(level, goal, rate * seconds);
        return (before + level) * (changing / 2f) + level * (seconds - changing);
    }

    float Rate(Vector3 goal)
    {
        if (goal == Vector3.zero) return grounded ? braking : airAcceleration * airBraking;
        bool tooFast = Vector3.Dot(level, goal) > Vector3.Dot(goal, goal);
        if (!grounded) return tooFast ? airAcceleration * overspeed : airAcceleration;
        float aligned = Vector3.Dot(level, level) < 1e-4f ? 1f : Mathf.Max(0f, Vector3.Dot(level.normalized, goal.normalized));
        return Mathf.Lerp(acceleration * turning, tooFast ? braking * overspeed : acceleration, aligned);
    }
{{- else}}
    // The rule is an amount per step, so it is run in slices of a millisecond to be the same at any frame rate.
    Vector3 FollowStick(Vector3 wish, float seconds)
    {
        float limit = wish.magnitude * TopSpeed(wish);
        Vector3 travel = Vector3.zero;
        while (seconds > 0f)
        {
            float slice = Mathf.Min(seconds, 0.001f);
            Vector3 before = level;
            Accelerate(wish, limit, slice);
            Vector3 move = (before + level) * (slice / 2f);
{{- if eq .Model "unreal"}}
            if (grounded) // Unreal moves by each frame's last velocity, and so is half a frame ahead
            {
                move += (level - before) * (UnrealFrame / 2f);
                if (Vector3.Dot(move, before) < 0f) move = Vector3.zero;
            }
{{- end}}
            travel += move;
            seconds -= slice;
        }
        return travel;
    }
{{if eq .Model "quake"}}
    // Quake's rule. Only the part along the stick is limited, which is why turning in the air gains speed.
    void Accelerate(Vector3 wish, float limit, float seconds)
    {
        if (grounded) level = Vector3.MoveTowards(level, Vector3.zero, Mathf.Max(level.magnitude, stopSpeed) * friction * seconds);
        float gain = (grounded ? accelerate : airAccelerate) * limit * seconds;
        level += wish.normalized * Mathf.Clamp(limit - Vector3.Dot(level, wish.normalized), 0f, gain);
    }
{{- else}}
    const float UnrealFrame = 1f / 60f; // s: the character moves as Unreal's does at this frame time

    // Unreal's rule. Friction swings the velocity toward the stick, and so does nothing in a straight line.
    void Accelerate(Vector3 wish, float limit, float seconds)
    {
        float speed = level.magnitude;
        float friction = grounded ? groundFriction : fallingLateralFriction;
        Vector3 push = wish * (maxAcceleration * Control(speed));
        if (push == Vector3.zero || limit == 0f)
        {
            Brake(friction, seconds);
            return;
        }
        if (speed * speed > limit * limit * 1.01f)
        {
            Vector3 course = level.normalized;
            Brake(friction, seconds);
            limit = Mathf.Max(limit, level.magnitude);
            level = Vector3.ClampMagnitude(course * limit + push * seconds, limit);
            return;
        }
        Vector3 way = wish.normalized;
        Vector3 heading = speed > 0f ? level * (1f / speed) : way;
        Vector3 change = (way * speed - level) * Mathf.Min(friction * seconds, 1f) + push * seconds;
        Vector3 term = change;
        for (int n = 2; n <= 4; n++) // friction that acts once a frame does more than in slices, by this series
        {
            term = (term - way * Vector3.Dot(heading, term)) * Mathf.Min(friction * UnrealFrame, 0.5f);
            change += term * (1f / n);
        }
        level = Vector3.ClampMagnitude(level + change, limit);
    }

    float Control(float speed)
    {
        if (grounded) return 1f;
        return airControlBoost > 0f && speed < airControlBoostSpeed ? Mathf.Min(1f, airControl * airControlBoost) : airControl;
    }

    void Brake(float friction, float seconds)
    {
        float drag = (useSeparateBrakingFriction ? brakingFriction : friction) * brakingFrictionFactor;
        float deceleration = grounded ? brakingDecelerationWalking : brakingDecelerationFalling;
        float share = Mathf.Min(drag * UnrealFrame, 1f);
        float faster = 1f + share / 2f + share * share / 3f + share * share * share / 4f; // the same series
        level = Vector3.MoveTowards(level, Vector3.zero, (drag * level.magnitude + deceleration) * faster * seconds);
        float crawl = deceleration > 0f ? 0.1f : 0.0001f; // m/s, under which it stops dead
        if (level.magnitude <= crawl) level = Vector3.zero;
    }
{{- end}}
{{- end}}
