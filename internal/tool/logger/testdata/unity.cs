// Enough of Unity's API, and of its frame loop, to run the logger: a body that moves in FixedUpdate, drawn at 60 frames a second.
using System;
using System.Reflection;

namespace UnityEngine
{
    public struct Vector3 { public float x, y, z; public static Vector3 zero; }
    public class Transform { public Vector3 position; }
    public class MonoBehaviour { public Transform transform = new Transform(); }
    public class Camera : MonoBehaviour { public static Camera main; }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public static class Debug { public static void Log(string text) { Console.WriteLine(text); } }
    public static class Time { public static double realtimeSinceStartupAsDouble; public static float deltaTime = 1 / 60f; }

    public static class Application
    {
        public static string persistentDataPath = ".";
        public static event Action onBeforeRender;

        static void Main()
        {
            System.Threading.Thread.CurrentThread.CurrentCulture = new System.Globalization.CultureInfo("de-DE");
            var logger = new FootfallLogger();
            Action<string> send = name => logger.GetType().GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(logger, null);
            send("OnEnable");
            for (int frame = 0, ticks = 0; frame < 300; frame++)
            {
                Time.realtimeSinceStartupAsDouble = frame / 60.0;
                for (; ticks / 50.0 <= frame / 60.0; ticks++)
                {
                    send("FixedUpdate");
                    logger.transform.position.z += 0.1f;
                }
                send("Update");
                onBeforeRender();
            }
            send("OnDisable");
        }
    }
}
