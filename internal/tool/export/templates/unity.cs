// A Footfall tuning for Unity. Save it as FootfallCharacter.cs, and add it to an object whose
// origin is the feet. It reads the keyboard through either input system: WASD, Space to jump,
// Shift to sprint, C to crouch and E to dash. To drive it yourself, turn readKeyboard off and
// set stick and the four buttons. Movement is relative to the main camera.
//
// As measured in Footfall:
${outcomes}
//
// What does not carry over:
${losses}
using UnityEngine;
#if ENABLE_INPUT_SYSTEM
using UnityEngine.InputSystem;
#endif

[RequireComponent(typeof(CharacterController))]
public class FootfallCharacter : MonoBehaviour
{
    [Header("Input")]
    public bool readKeyboard = true;
    public Vector2 stick; // x is right, and y is forward
    public bool jumpHeld, sprintHeld, crouchHeld, dashHeld;

    [Header("Body")]
    public float bodyRadius = ${body.radius}f; // m
    public float bodyHeight = ${body.height}f; // m
    public float crouchHeight = ${stance.crouch_height}f; // m
    public bool crouchInAir = ${stance.air_crouch};

    [Header("Walk")]
    public float walkSpeed = ${walk.speed}f; // m/s
    public float sprintSpeed = ${walk.sprint_speed}f; // m/s
    public float crouchSpeed = ${stance.crouch_speed}f; // m/s
    public float acceleration = ${walk.acceleration}f; // m/s^2
    public float braking = ${walk.braking}f; // m/s^2
    public float turning = ${walk.turning}f; // times acceleration, across or against the velocity
    public float turnRate = ${walk.turn_rate}f; // degrees a second
    public float maxSlope = ${walk.max_slope}f; // degrees
    public float stepHeight = ${walk.step_height}f; // m
    public float snap = ${walk.snap}f; // m

    [Header("Air")]
    public float gravity = ${gravity.strength}f; // m/s^2
    public float airAcceleration = ${air.acceleration}f; // m/s^2
    public float airBraking = ${air.braking}f; // share of that, with the stick let go
    public float terminalSpeed = ${air.terminal_speed}f; // m/s

    [Header("Jump")]
    public float jumpHeight = ${jump.height}f; // m
    public float releaseGravity = ${jump.release_gravity}f; // times gravity, rising with jump let go
    public float fallGravity = ${jump.fall_gravity}f; // times gravity, coming down
    public float apexGravity = ${jump.apex_gravity}f; // times gravity, near the top of a held jump
    public float apexSpeed = ${jump.apex_speed}f; // m/s, under which it is near the top
    public float coyoteTime = ${jump.coyote}f; // s
    public float bufferTime = ${jump.buffer}f; // s
    public int doubleJumps = ${double_jump.count};
    public float doubleJumpHeight = ${double_jump.height}f; // m

    [Header("Dash")]
    public float dashSpeed = ${dash.speed}f; // m/s
    public float dashTime = ${dash.time}f; // s
    public int dashCharges = ${dash.charges};
    public float dashRecharge = ${dash.recharge}f; // s

    const float PastEdge = 0.02f; // m to one side of a contact at which a ray is sure of its face
    const float Rounding = 1e-5f; // s by which a timer that has just run out may be off
    const float NoWall = float.MinValue;

    CharacterController controller;
    readonly RaycastHit[] faces = new RaycastHit[8];
    ControllerColliderHit underfoot; // what the last move came down on
    float footing; // m from the feet up to where they touch the ground
    float highestWall; // the height at which the last move met one
    Vector3 floor = Vector3.up; // the normal of the face that it walks on
    Vector3 level; // the velocity across the ground
    float vertical;
    bool grounded, crouched, jumping, jumpWasHeld, dashWasHeld;
    bool withheld; // a press of jump is being kept for a landing
    bool dashChained; // pressed again just before its end
    float coyoteLeft, bufferLeft, dashLeft, recharged;
    int doubleJumpsUsed, dashesUsed;

    void Awake()
    {
        controller = GetComponent<CharacterController>();
        controller.skinWidth = bodyRadius / 10f; // it lies outside the capsule, so comes off its size
        controller.radius = bodyRadius - controller.skinWidth;
        controller.slopeLimit = maxSlope;
        controller.minMoveDistance = 0f;
        Resize(bodyHeight);
    }

    // Each move is exact for its frame's length, so distances are the same at any frame rate.
    void Update()
    {
        float delta = Time.deltaTime;
        if (delta <= 0f) return;
        if (readKeyboard) ReadKeyboard();
        Vector3 wish = Wish();
        float dashed = Dash(wish, delta);
        Jump(delta);
        ChangeStance();
        Vector3 travel = Steer(wish, dashed, delta);
        // The ground is noticed only by a move that presses on it.
        travel.y = grounded ? -controller.skinWidth : Fall(vertical > 0f ? delta : delta - dashed);
        Move(travel);
        if (wish != Vector3.zero && dashLeft <= 0f)
            transform.rotation = Quaternion.RotateTowards(transform.rotation, Quaternion.LookRotation(wish), turnRate * delta);
        jumpWasHeld = jumpHeld;
        dashWasHeld = dashHeld;
    }

    void ReadKeyboard()
    {
#if ENABLE_INPUT_SYSTEM
        Keyboard keys = Keyboard.current;
        if (keys == null) return;
        stick = new Vector2(keys.dKey.ReadValue() - keys.aKey.ReadValue(), keys.wKey.ReadValue() - keys.sKey.ReadValue());
        jumpHeld = keys.spaceKey.isPressed;
        sprintHeld = keys.leftShiftKey.isPressed;
        crouchHeld = keys.cKey.isPressed;
        dashHeld = keys.eKey.isPressed;
#else
        stick = new Vector2(Input.GetAxisRaw("Horizontal"), Input.GetAxisRaw("Vertical"));
        jumpHeld = Input.GetKey(KeyCode.Space);
        sprintHeld = Input.GetKey(KeyCode.LeftShift);
        crouchHeld = Input.GetKey(KeyCode.C);
        dashHeld = Input.GetKey(KeyCode.E);
#endif
    }

    // The stick as a level direction in the world, no longer than one.
    Vector3 Wish()
    {
        Camera view = Camera.main;
        Vector3 right = view != null ? Flat(view.transform.right).normalized : Vector3.right;
        return Vector3.ClampMagnitude(right * stick.x + Vector3.Cross(right, Vector3.up) * stick.y, 1f);
    }

    static Vector3 Flat(Vector3 v) { return new Vector3(v.x, 0f, v.z); }

    void ChangeStance()
    {
        bool crouch = crouchHeld && (grounded || crouchInAir);
        if (crouch == crouched) return;
        Vector3 head = transform.position + Vector3.up * (crouchHeight - bodyRadius);
        if (!crouch && Physics.SphereCast(new Ray(head, Vector3.up), controller.radius, bodyHeight - crouchHeight,
                Physics.DefaultRaycastLayers, QueryTriggerInteraction.Ignore)) return;
        crouched = crouch;
        Resize(crouch ? crouchHeight : bodyHeight);
    }

    void Resize(float height)
    {
        controller.stepOffset = 0f; // Unity refuses one that is taller than the capsule
        controller.height = height - 2f * controller.skinWidth;
        controller.center = Vector3.up * (height / 2f);
    }

    // Returns how many seconds of this frame are spent dashing.
    float Dash(Vector3 wish, float delta)
    {
        bool asked = dashHeld && !dashWasHeld || dashChained;
        dashChained = asked && dashLeft > 0f && dashLeft <= bufferTime / 2f + Rounding;
        if (asked && dashLeft <= 0f && dashesUsed < dashCharges)
        {
            dashLeft = dashTime;
            dashesUsed++;
            if (wish != Vector3.zero) transform.rotation = Quaternion.LookRotation(wish);
            if (!JustJumped())
            {
                vertical = 0f;
                jumping = false;
            }
        }
        recharged = dashesUsed > 0 ? recharged + delta : 0f;
        if (dashesUsed > 0 && recharged >= dashRecharge)
        {
            recharged -= dashRecharge;
            dashesUsed--;
        }
        float dashed = Mathf.Min(dashLeft, delta);
        dashLeft = dashLeft > delta + Rounding ? dashLeft - delta : 0f;
        return dashed;
    }

    // Returns whether a jump is so new that its press and one of dash were meant together.
    bool JustJumped()
    {
        float slowed = LaunchSpeed(jumpHeight) - vertical;
        return jumping && doubleJumpsUsed == 0 && slowed <= gravity * (bufferTime / 2f + Rounding);
    }

    void Jump(float delta)
    {
        bool pressed = jumpHeld && !jumpWasHeld;
        if (grounded)
        {
            coyoteLeft = coyoteTime;
            doubleJumpsUsed = 0;
            jumping = false;
        }
        float height = 0f;
        bool asked = pressed || withheld;
        withheld = false;
        if (pressed) bufferLeft = bufferTime;
        if ((asked || bufferLeft > 0f) && (grounded || coyoteLeft > 0f)) height = jumpHeight;
        else if (asked && doubleJumpsUsed < doubleJumps)
        {
            withheld = AboutToLand();
            if (!withheld)
            {
                height = doubleJumpHeight;
                doubleJumpsUsed++;
            }
        }
        bufferLeft -= delta;
        coyoteLeft -= delta;
        if (height <= 0f) return;
        float launch = LaunchSpeed(height);
        // Running uphill, the slope could rise as fast as the jump and swallow it.
        float climb = grounded ? -Vector3.Dot(level, floor) / floor.y : 0f;
        vertical = Mathf.Max(launch, climb + launch / 2f);
        bufferLeft = coyoteLeft = 0f;
        jumping = true;
        grounded = false;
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

    // The speed that takes a held jump to a height, with the hang at its top allowed for.
    float LaunchSpeed(float height)
    {
        float energy = 2f * gravity * height, hang = apexSpeed * apexSpeed;
        return Mathf.Sqrt(energy * apexGravity < hang ? energy * apexGravity : energy - hang * (1f / apexGravity - 1f));
    }

    // Changes the level velocity, and returns the level move of the frame.
    Vector3 Steer(Vector3 wish, float dashed, float delta)
    {
        float top = crouched ? crouchSpeed : sprintHeld && wish != Vector3.zero ? sprintSpeed : walkSpeed;
        Vector3 facing = Flat(transform.forward).normalized, goal = wish * top;
        if (dashed > 0f) level = facing * Mathf.Min(dashSpeed, top);
        float rate = Rate(goal), seconds = delta - dashed;
        float changing = rate > 0f ? Mathf.Min(seconds, Vector3.Distance(level, goal) / rate) : seconds;
        Vector3 before = level;
        level = Vector3.MoveTowards(level, goal, rate * seconds);
        return facing * (dashSpeed * dashed) + (before + level) * (changing / 2f) + level * (seconds - changing);
    }

    float Rate(Vector3 goal)
    {
        if (goal == Vector3.zero) return grounded ? braking : airAcceleration * airBraking;
        if (!grounded) return airAcceleration;
        float aligned = Vector3.Dot(level, level) < 1e-4f ? 1f : Mathf.Max(0f, Vector3.Dot(level.normalized, goal.normalized));
        float straight = Vector3.Dot(level, goal) > Vector3.Dot(goal, goal) ? braking : acceleration;
        return Mathf.Lerp(acceleration * turning, straight, aligned);
    }

    // Changes the vertical velocity, and returns the rise. The frame is cut wherever gravity changes.
    float Fall(float seconds)
    {
        bool held = jumping && jumpHeld, hangs = held && apexGravity != 1f;
        float rise = 0f;
        vertical = Mathf.Max(vertical, -terminalSpeed);
        while (seconds > 0f && vertical > -terminalSpeed)
        {
            float pull = gravity, until = 0f;
            if (hangs && vertical > apexSpeed) until = apexSpeed;
            else if (hangs && vertical > -apexSpeed)
            {
                pull *= apexGravity;
                until = Mathf.Max(-apexSpeed, -terminalSpeed);
            }
            else if (vertical <= 0f)
            {
                pull *= fallGravity;
                until = -terminalSpeed;
            }
            else if (jumping && !held) pull *= releaseGravity;
            float span = seconds, next = vertical - pull * seconds;
            if (next < until)
            {
                span = (vertical - until) / pull;
                next = until;
            }
            rise += (vertical + next) / 2f * span;
            vertical = next;
            seconds -= span;
        }
        return rise + vertical * seconds;
    }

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
}
