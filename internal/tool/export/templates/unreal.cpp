// A Footfall tuning for Unreal Engine 5, in centimetres. Put it in the constructor of your
// ACharacter, or type the same values into a Blueprint's Character Movement component.
// It needs GameFramework/CharacterMovementComponent.h and Components/CapsuleComponent.h.
//
// As measured in Footfall:
${outcomes}

GetCapsuleComponent()->InitCapsuleSize(${radius}f, ${half_height}f);
bUseControllerRotationYaw = false;
JumpMaxCount = ${jumps};
JumpMaxHoldTime = 0.0f;

UCharacterMovementComponent* Movement = GetCharacterMovement();
Movement->MaxWalkSpeed = ${speed}f;
Movement->MaxAcceleration = ${acceleration}f;
Movement->MaxStepHeight = ${step_height}f;
Movement->SetWalkableFloorAngle(${walk.max_slope}f);
Movement->bOrientRotationToMovement = true;
Movement->RotationRate = FRotator(0.0f, ${walk.turn_rate}f, 0.0f);
Movement->bIgnoreBaseRotation = ${movement.ignore_base_rotation};

// Fitted to Footfall's velocity curves, on a model of Unreal's walking at 60 frames a second.
// The error left:
${errors}
Movement->GroundFriction = ${ground_friction}f;
Movement->bUseSeparateBrakingFriction = true;
Movement->BrakingFrictionFactor = 1.0f;
Movement->BrakingFriction = ${braking_friction}f;
Movement->BrakingDecelerationWalking = ${braking}f;

// These give the jump's height and air time under the default gravity of -980 cm/s^2.
Movement->GravityScale = ${gravity_scale}f;
Movement->JumpZVelocity = ${launch}f;
Movement->AirControl = ${air_control}f;
Movement->AirControlBoostMultiplier = 0.0f;
Movement->FallingLateralFriction = 0.0f;
Movement->BrakingDecelerationFalling = ${air_braking}f;

Movement->GetNavAgentPropertiesRef().bCanCrouch = true;
Movement->bCanWalkOffLedgesWhenCrouching = true;
Movement->SetCrouchedHalfHeight(${crouched_half_height}f);
Movement->MaxWalkSpeedCrouched = ${crouch_speed}f;

Movement->MaxFlySpeed = ${fly_speed}f;
Movement->BrakingDecelerationFlying = ${fly_braking}f;

// What does not carry over:
${losses}
