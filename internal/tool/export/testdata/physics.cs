// Unity's collision, among the boxes of level.txt. Its CharacterController is PhysX's, and this one
// behaves as that does with constrained climbing: a move is a sweep up, one across and one down.
using System;
using System.Globalization;
using System.IO;
using System.Linq;

namespace UnityEngine
{
    public enum QueryTriggerInteraction { Ignore }
    [Flags] public enum CollisionFlags { None = 0, Sides = 1, Above = 2, Below = 4 }
    public class Collider : MonoBehaviour { }
    public class ControllerColliderHit { public Vector3 point, normal, moveDirection; }

    public struct Ray
    {
        public Vector3 origin, direction;
        public Ray(Vector3 origin, Vector3 direction) { this.origin = origin; this.direction = direction; }
    }

    public struct RaycastHit
    {
        public Vector3 point, normal;
        public float distance;
        public Collider collider;
    }

    // A box whose forward end is pitched up.
    public class BoxCollider : Collider
    {
        readonly Vector3 center, half;
        readonly float sin, cos;

        public BoxCollider(string line)
        {
            float[] n = line.Split(' ').Select(word => float.Parse(word, CultureInfo.InvariantCulture)).ToArray();
            center = new Vector3(n[0], n[1], n[2]);
            half = new Vector3(n[3], n[4], n[5]) * 0.5f;
            sin = Mathf.Sin(n[6] * Mathf.Deg2Rad);
            cos = Mathf.Cos(n[6] * Mathf.Deg2Rad);
        }

        public float Top => center.y + half.y * cos + half.z * Mathf.Abs(sin);

        Vector3 Pitch(Vector3 v, float sine) => new Vector3(v.x, v.y * cos + v.z * sine, v.z * cos - v.y * sine);
        static float Beyond(float x, float limit) => x - Mathf.Clamp(x, -limit, limit);

        // The shortest way from the box to a point.
        Vector3 Gap(Vector3 point)
        {
            Vector3 p = Pitch(point - center, -sin);
            return Pitch(new Vector3(Beyond(p.x, half.x), Beyond(p.y, half.y), Beyond(p.z, half.z)), sin);
        }

        // Of the faces that meet at a contact, the normal of the one that most opposes a motion.
        public Vector3 Face(Vector3 contactNormal, Vector3 direction)
        {
            Vector3 n = Pitch(contactNormal, -sin);
            Vector3[] parts = { new Vector3(n.x, 0, 0), new Vector3(0, n.y, 0), new Vector3(0, 0, n.z) };
            return parts.Where(part => part.magnitude > 1e-3f).Select(part => Pitch(part.normalized, sin)).OrderBy(face => Vector3.Dot(face, direction)).First();
        }

        // The point of an upright segment that is nearest to the box.
        Vector3 Nearest(Vector3 foot, float length)
        {
            if (length == 0 || Gap(foot).y >= 0) return foot;
            float low = 0, high = length;
            for (int i = 0; i < 22; i++)
            {
                float middle = (low + high) / 2;
                if (Gap(foot + Vector3.up * middle).y >= 0) high = middle;
                else low = middle;
            }
            return foot + Vector3.up * high;
        }

        // Sweeps an upright capsule. The distance to a convex solid is convex, so Newton's steps never pass the contact.
        public RaycastHit? Sweep(Vector3 foot, float length, float radius, Vector3 direction, float reach)
        {
            for (float distance = 0; distance <= reach;)
            {
                Vector3 nearest = Nearest(foot + direction * distance, length), gap = Gap(nearest);
                float closing = -Vector3.Dot(gap.normalized, direction), clear = gap.magnitude - radius;
                if (closing < 1e-4f) return null;
                if (clear < 2e-5f) return new RaycastHit { point = nearest - gap, normal = gap.normalized, distance = distance, collider = this };
                distance += clear / closing;
            }
            return null;
        }
    }

    public static class Physics
    {
        public const int DefaultRaycastLayers = -5;
        const float RayRadius = 0.001f;
        static readonly BoxCollider[] boxes = File.ReadAllLines("level.txt").Select(line => new BoxCollider(line)).ToArray();

        public static RaycastHit[] Sweep(Vector3 foot, float length, float radius, Vector3 direction, float reach) =>
            boxes.Select(box => box.Sweep(foot, length, radius, direction, reach)).OfType<RaycastHit>().OrderBy(hit => hit.distance).ToArray();

        public static bool SphereCast(Ray ray, float radius, float distance, int layers, QueryTriggerInteraction triggers) =>
            Sweep(ray.origin, 0, radius, ray.direction, distance).Any();

        public static bool SphereCast(Ray ray, float radius, out RaycastHit hit, float distance, int layers, QueryTriggerInteraction triggers)
        {
            hit = Sweep(ray.origin, 0, radius, ray.direction.normalized, distance).FirstOrDefault();
            return hit.collider != null;
        }

        public static bool CapsuleCast(Vector3 low, Vector3 high, float radius, Vector3 direction, out RaycastHit hit, float distance, int layers, QueryTriggerInteraction triggers)
        {
            hit = Sweep(low, high.y - low.y, radius, direction, distance).FirstOrDefault();
            return hit.collider != null;
        }

        // Unity gives the hits in no order, so these come farthest first.
        public static int RaycastNonAlloc(Vector3 origin, Vector3 direction, RaycastHit[] hits, float distance, int layers, QueryTriggerInteraction triggers)
        {
            RaycastHit[] found = Sweep(origin, 0, RayRadius, direction, distance).Take(hits.Length).Reverse().ToArray();
            found.CopyTo(hits, 0);
            return found.Length;
        }
    }

    public class CharacterController : Collider
    {
        public float radius, height, skinWidth, slopeLimit, stepOffset, minMoveDistance;
        public Vector3 center;
        public bool isGrounded;

        const int MaxSlides = 10;
        Vector3 Bottom => transform.position + center + Vector3.down * (height / 2);

        public CollisionFlags Move(Vector3 motion)
        {
            Vector3 start = transform.position;
            CollisionFlags flags;
            if (!Passes(motion, true, out flags))
            {
                transform.position = start;
                Passes(motion, false, out flags);
            }
            isGrounded = (flags & CollisionFlags.Below) != 0;
            return flags;
        }

        // Returns false if the move climbed something steep that is higher than a step. It is then taken again, with no climbing.
        bool Passes(Vector3 motion, bool mayClimb, out CollisionFlags flags)
        {
            Vector3 across = new Vector3(motion.x, 0, motion.z);
            float bottom = Bottom.y;
            // Only a move that rises goes without the step, whether or not it starts on the ground.
            float step = motion.y > 0 || across == Vector3.zero ? 0 : stepOffset;
            flags = CollisionFlags.None;
            if (mayClimb && Slide(Vector3.up * (Mathf.Max(motion.y, 0) + step), 1) != null)
            {
                flags |= CollisionFlags.Above;
                step = Mathf.Min(step, Bottom.y - bottom);
            }
            RaycastHit? side = Slide(across, MaxSlides, !mayClimb);
            if (side != null) flags |= CollisionFlags.Sides;
            else if (across != Vector3.zero && across.magnitude < radius) side = Sweep(across.normalized, radius);
            RaycastHit? below = Slide(Vector3.up * (Mathf.Min(motion.y, 0) - step), 1);
            if (below == null) return true;
            if (motion.y <= 0) flags |= CollisionFlags.Below;
            bool overWall = side != null && Steep(side.Value, across) && below.Value.point.y > bottom + step;
            bool onCliff = motion.y <= 0 && Steep(below.Value, Vector3.down) && ((BoxCollider)below.Value.collider).Top > bottom + stepOffset;
            return !overWall && !onCliff;
        }

        // A slope is judged by the face that was hit, and not by the normal of the contact.
        bool Steep(RaycastHit hit, Vector3 direction)
        {
            Vector3 face = ((BoxCollider)hit.collider).Face(hit.normal, direction);
            return face.y >= 0 && face.y < Mathf.Cos(slopeLimit * Mathf.Deg2Rad);
        }

        RaycastHit? Sweep(Vector3 direction, float distance) =>
            Physics.Sweep(Bottom + Vector3.up * radius, height - 2 * radius, radius, direction, distance + skinWidth).Cast<RaycastHit?>().FirstOrDefault();

        // Moves, stopping a skin short of each contact along the way that it goes, and returns the last contact.
        RaycastHit? Slide(Vector3 motion, int slides, bool keepLevel = false)
        {
            RaycastHit? last = null;
            for (Vector3 left = motion; slides > 0 && left != Vector3.zero && Vector3.Dot(left, motion) > 0; slides--)
            {
                Vector3 direction = left.normalized;
                RaycastHit? hit = Sweep(direction, left.magnitude);
                Vector3 taken = hit == null ? left : direction * Mathf.Max(0, hit.Value.distance - skinWidth);
                transform.position += taken;
                if (hit == null) break;
                last = hit;
                Vector3 normal = hit.Value.normal;
                Play.Send("OnControllerColliderHit", new ControllerColliderHit { point = hit.Value.point, normal = normal, moveDirection = direction });
                if (keepLevel) normal = new Vector3(normal.x, 0, normal.z).normalized;
                left -= taken;
                left -= normal * Vector3.Dot(left, normal);
            }
            return last;
        }
    }
}
