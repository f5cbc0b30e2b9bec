// A Footfall tuning for Unreal Engine 5, in centimetres. Put it in the constructor of your
// ACharacter, or type the same values into a Blueprint's Character Movement component.
// It needs GameFramework/CharacterMovementComponent.h and Components/CapsuleComponent.h.
//
// As measured in Footfall:
${outcomes}

GetCapsuleComponent()->InitCapsuleSize(${body.radius}f, ${half_height}f);
bUseControllerRotationYaw = false;
JumpMaxCount = ${jumps};
JumpMaxHoldTime = 0.0f;

UCharacterMovementComponent* Movement = GetCharacterMovement();
Movement->MaxWalkSpeed = ${walk.speed}f;
Movement->MaxStepHeight = ${walk.step_height}f;
Movement->SetWalkableFloorAngle(${walk.max_slope}f);
Movement->bOrientRotationToMovement = true;
Movement->RotationRate = FRotator(0.0f, ${walk.turn_rate}f, 0.0f);
Movement->bIgnoreBaseRotation = ${movement.ignore_base_rotation};

{{if eq .Model "unreal" -}}
// The tuning is in Unreal's own parameters, so these are its very numbers, and nothing is fitted.
// A model of Unreal's walking at 60 frames a second differs from Footfall by:
${errors}
Movement->MaxAcceleration = ${unreal.max_acceleration}f;
Movement->GroundFriction = ${unreal.ground_friction}f;
Movement->bUseSeparateBrakingFriction = ${unreal.use_separate_braking_friction};
Movement->BrakingFrictionFactor = ${unreal.braking_friction_factor}f;
Movement->BrakingFriction = ${unreal.braking_friction}f;
Movement->BrakingDecelerationWalking = ${unreal.braking_deceleration_walking}f;
Movement->AirControl = ${unreal.air_control}f;
Movement->AirControlBoostMultiplier = ${unreal.air_control_boost_multiplier}f;
Movement->AirControlBoostVelocityThreshold = ${unreal.air_control_boost_velocity_threshold}f;
Movement->FallingLateralFriction = ${unreal.falling_lateral_friction}f;
Movement->BrakingDecelerationFalling = ${unreal.braking_deceleration_falling}f;
{{- else -}}
// Fitted to Footfall's velocity curves, on a model of Unreal's walking at 60 frames a second.
// To need no fit, tune with walk.model = "unreal". The error left:
${errors}
Movement->MaxAcceleration = ${acceleration}f;
Movement->GroundFriction = ${ground_friction}f;
Movement->bUseSeparateBrakingFriction = true;
Movement->BrakingFrictionFactor = 1.0f;
Movement->BrakingFriction = ${braking_friction}f;
Movement->BrakingDecelerationWalking = ${braking}f;
Movement->AirControl = ${air_control}f;
Movement->AirControlBoostMultiplier = 0.0f;
Movement->FallingLateralFriction = 0.0f;
Movement->BrakingDecelerationFalling = ${air_braking}f;
{{- end}}

// These give the jump's height and air time under the default gravity of -980 cm/s^2.
Movement->GravityScale = ${gravity_scale}f;
Movement->JumpZVelocity = ${launch}f;

Movement->GetNavAgentPropertiesRef().bCanCrouch = true;
Movement->bCanWalkOffLedgesWhenCrouching = true;
Movement->SetCrouchedHalfHeight(${crouched_half_height}f);
Movement->MaxWalkSpeedCrouched = ${stance.crouch_speed}f;

Movement->MaxFlySpeed = ${fly.speed}f;
Movement->BrakingDecelerationFlying = ${fly.acceleration}f;

// What does not carry over:
${losses}
