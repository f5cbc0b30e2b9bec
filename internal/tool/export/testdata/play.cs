// Plays input.txt through FootfallCharacter, and prints where the feet are after each frame.
// With physics.cs, it stands in for what the script uses of Unity.
using System;
using System.IO;
using System.Reflection;
using UnityEngine;

static class Play
{
    static readonly FootfallCharacter character = new FootfallCharacter();

    public static void Send(string message, params object[] arguments)
    {
        character.GetType().GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(character, arguments);
    }

    static void Main()
    {
        Send("Awake");
        foreach (string line in File.ReadAllLines("input.txt"))
        {
            Vector3 feet = character.transform.position;
            Console.WriteLine(FormattableString.Invariant($"at {feet.x} {feet.y} {feet.z}"));
            Input.held = line;
            Send("Update");
        }
    }
}

namespace UnityEngine
{
    public class Header : Attribute { public Header(string text) { } }
    public class RequireComponent : Attribute { public RequireComponent(Type type) { } }
    public enum KeyCode { Space = 4, LeftShift, C, E, R, F }
    public class Camera : MonoBehaviour { public static Camera main; }
    public static class Time { public static float deltaTime = 1f / 60; }

    public static class Input
    {
        public static string held;
        public static bool GetKey(KeyCode key) => held[(int)key] == '1';
        public static float GetAxisRaw(string axis) => axis == "Horizontal" ? held[0] - held[1] : held[2] - held[3];
    }

    public class MonoBehaviour
    {
        static readonly Transform only = new Transform();
        public Transform transform => only;
        public T GetComponent<T>() where T : new() => new T();
    }

    public class Transform
    {
        public Vector3 position;
        public Quaternion rotation;
        public Vector3 forward => new Vector3((float)Math.Sin(rotation.yaw), 0, (float)Math.Cos(rotation.yaw));
        public Vector3 right => Vector3.Cross(Vector3.up, forward);
    }

    public struct Quaternion
    {
        public double yaw;
        public static Quaternion LookRotation(Vector3 way) => new Quaternion { yaw = Math.Atan2(way.x, way.z) };

        public static Quaternion RotateTowards(Quaternion from, Quaternion to, float degrees)
        {
            double gap = Math.IEEERemainder(to.yaw - from.yaw, 2 * Math.PI);
            return new Quaternion { yaw = from.yaw + Math.Sign(gap) * Math.Min(Math.Abs(gap), degrees * Mathf.Deg2Rad) };
        }
    }

    public static class Mathf
    {
        public const float Deg2Rad = (float)(Math.PI / 180);
        public const float PI = (float)Math.PI;
        public static float Round(float a) => (float)Math.Round(a);
        public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
        public static float Min(float a, float b) => Math.Min(a, b);
        public static float Max(float a, float b) => Math.Max(a, b);
        public static float Abs(float a) => Math.Abs(a);
        public static float Cos(float a) => (float)Math.Cos(a);
        public static float Sin(float a) => (float)Math.Sin(a);
        public static float Tan(float a) => (float)Math.Tan(a);
        public static float Clamp(float a, float low, float high) => Min(Max(a, low), high);
        public static float Sqrt(float a) => (float)Math.Sqrt(a);
        public static float Lerp(float a, float b, float t) => a + (b - a) * t;
    }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static readonly Vector3 zero, up = new Vector3(0, 1, 0), down = up * -1, right = new Vector3(1, 0, 0);
        public static readonly Vector3 left = right * -1, forward = new Vector3(0, 0, 1), back = forward * -1;
        public float magnitude => Distance(this, zero);
        public Vector3 normalized => this == zero ? zero : this * (1 / Distance(this, zero));
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator -(Vector3 a) => a * -1;
        public static Vector3 operator *(Vector3 a, float k) => new Vector3(a.x * k, a.y * k, a.z * k);
        public static bool operator ==(Vector3 a, Vector3 b) => Distance(a, b) < 1e-5f;
        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);
        public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
        public static Vector3 Cross(Vector3 a, Vector3 b) => new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
        public static float Distance(Vector3 a, Vector3 b) => Mathf.Sqrt(Dot(a - b, a - b));
        public static Vector3 ClampMagnitude(Vector3 v, float most) => Distance(v, zero) > most ? v * (most / Distance(v, zero)) : v;
        public static Vector3 MoveTowards(Vector3 from, Vector3 to, float most) => from + ClampMagnitude(to - from, most);
    }
}
