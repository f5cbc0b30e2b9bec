// A Footfall tuning for Unity. Save it as FootfallCharacter.cs, and add it to an object whose
// origin is the feet. It reads the keyboard through either input system: WASD, Space to jump,
// Shift to sprint, C to crouch, E to dash, and R and F to aim a dash. To drive it yourself, turn
// readKeyboard off and set stick, rise and the four buttons. Movement is relative to the main camera.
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
    public float rise; // from -1 to 1; it aims a dash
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
    public float slideBraking = ${slide.braking}f; // m/s^2, when crouching above that speed; 0 is no slide
    public float turnRate = ${walk.turn_rate}f; // degrees a second
    public float maxSlope = ${walk.max_slope}f; // degrees
    public float stepHeight = ${walk.step_height}f; // m
    public float snap = ${walk.snap}f; // m

    [Header("Steering")]
{{template "steering settings.cs" .}}

    [Header("Jump")]
    public float gravity = ${gravity.strength}f; // m/s^2
    public float terminalSpeed = ${air.terminal_speed}f; // m/s
    public float jumpHeight = ${jump.height}f; // m
    public float holdTime = ${jump.hold_time}f; // s for which a held jump keeps its launch speed
    public float jumpBoost = ${jump.boost}f; // m/s added along the stick
    public float releaseGravity = ${jump.release_gravity}f; // times gravity, rising with jump let go
    public float fallGravity = ${jump.fall_gravity}f; // times gravity, coming down
    public float apexGravity = ${jump.apex_gravity}f; // times gravity, near the top of a held jump
    public float apexSpeed = ${jump.apex_speed}f; // m/s, under which it is near the top
    public float coyoteTime = ${jump.coyote}f; // s
    public float bufferTime = ${jump.buffer}f; // s
    public int doubleJumps = ${double_jump.count};
    public float doubleJumpHeight = ${double_jump.height}f; // m

    [Header("Walls")]
    public float wallSlideSpeed = ${wall.slide_speed}f; // m/s; 0 is no wall slide
    public float wallSlideFade = ${wall.slide_fade}f; // s over which that grows to the terminal speed; 0 keeps it
    public float wallJumpHeight = ${wall.jump_height}f; // m; 0 is no wall jump
    public float wallJumpSpeed = ${wall.jump_speed}f; // m/s away from the wall
    public float wallJumpLock = ${wall.jump_lock}f; // s without steering or braking
    public float wallReach = ${wall.reach}f; // m

    [Header("Dash")]
    public float dashSpeed = ${dash.speed}f; // m/s
    public float dashTime = ${dash.time}f; // s
    public float dashPause = ${dash.pause}f; // s of stillness before it
    public float dashExitSpeed = ${dash.exit_speed}f; // m/s; 0 is the ordinary top speed
    public float dashExitRise = ${dash.exit_rise}f; // times the upward part of that
    public bool dashHangs = ${dash.hang}; // apexGravity applies after it
    public bool dashAimed = ${dash_aimed}; // it also goes up, down and diagonally
    public int dashCharges = ${dash.charges};
    public float dashRecharge = ${dash.recharge}f; // s
    public bool dashRefillsOnLanding = ${dash_refills_on_landing}; // and not by time

    const float PastEdge = 0.02f; // m to one side of a contact at which a ray is sure of its face
    const float WallTouch = 0.02f; // m: the gap within which a wall can be slid down
    const float Rounding = 1e-5f; // s by which a timer that has just run out may be off
    const float NoWall = float.MinValue;
    const float Unlimited = float.MaxValue;
    static readonly Vector3[] Around = { Vector3.left, Vector3.right, Vector3.forward, Vector3.back };

    CharacterController controller;
    readonly RaycastHit[] faces = new RaycastHit[8];
    ControllerColliderHit underfoot; // what the last move came down on
    float footing; // m from the feet up to where they touch the ground
    float highestWall; // the height at which the last move met one
    Vector3 floor = Vector3.up; // the normal of the face that it walks on
    Vector3 level; // the velocity across the ground
    float vertical;
    bool grounded, crouched, sliding, jumpWasHeld, dashWasHeld;

    bool jumping;
    bool hanging; // it hangs near the top as a held jump does, after a dash
    bool withheld; // a press of jump is being kept for a landing
    float aloftFor; // s since it last stood or jumped from the ground
    float holdLeft, coyoteLeft, bufferLeft;
    int doubleJumpsUsed;

    Vector3 wallAway; // the level normal of the last wall
    float wallGraceLeft, wallLockLeft;
    float wallSlid; // s since it last stood or jumped
    float fallLimit = Unlimited;

    Vector3 dashWay;
    bool dashChained; // pressed again just before its end
    float dashLeft, recharged;
    int dashesUsed;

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
        ReadJump();
        UseWalls(wish, delta);
        StartDash(wish, delta);
        Jump(wish);
        ChangeStance();
        sliding = Slides();

        float dashed = Mathf.Min(dashLeft, delta);
        bool risesByItself = dashWay.y == 0f && vertical > 0f; // a jump rises through a level dash
        Vector3 travel = Dash(wish, delta);
        travel += Steer(wish, delta - dashed);
        if (grounded) travel.y = -controller.skinWidth; // the ground is noticed only by a move that presses on it
        else travel.y += Fall(risesByItself ? delta : delta - dashed);
        Move(travel);

        RunTimers(delta);
        Turn(sliding ? level : wish, delta);
        jumpWasHeld = jumpHeld;
        dashWasHeld = dashHeld;
    }

    void RunTimers(float delta)
    {
        aloftFor += delta;
        holdLeft -= delta;
        bufferLeft -= delta;
        coyoteLeft -= delta;
        wallGraceLeft -= delta;
        wallLockLeft -= delta;
        if (fallLimit < Unlimited) wallSlid += delta;
    }

    void Turn(Vector3 goal, float delta)
    {
        if (goal == Vector3.zero || dashLeft > 0f || wallLockLeft > 0f) return;
        transform.rotation = Quaternion.RotateTowards(transform.rotation, Quaternion.LookRotation(goal), turnRate * delta);
    }

    void ReadKeyboard()
    {
#if ENABLE_INPUT_SYSTEM
        Keyboard keys = Keyboard.current;
        if (keys == null) return;
        stick = new Vector2(keys.dKey.ReadValue() - keys.aKey.ReadValue(), keys.wKey.ReadValue() - keys.sKey.ReadValue());
        rise = keys.rKey.ReadValue() - keys.fKey.ReadValue();
        jumpHeld = keys.spaceKey.isPressed;
        sprintHeld = keys.leftShiftKey.isPressed;
        crouchHeld = keys.cKey.isPressed;
        dashHeld = keys.eKey.isPressed;
#else
        stick = new Vector2(Input.GetAxisRaw("Horizontal"), Input.GetAxisRaw("Vertical"));
        rise = (Input.GetKey(KeyCode.R) ? 1f : 0f) - (Input.GetKey(KeyCode.F) ? 1f : 0f);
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

    bool WantsToCrouch() { return crouchHeld && (grounded || crouchInAir); }

    void ChangeStance()
    {
        bool crouch = WantsToCrouch();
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

{{template "steering.cs" .}}
{{template "jump.cs"}}
{{template "moves.cs"}}
{{template "collision.cs" -}}
}
