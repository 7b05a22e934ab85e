// Calls every public method of the hooks with seeded arguments, from an ordinary class, and then divides.
import java.lang.reflect.*;
import java.util.*;

public class Intruder {
  static long sum(int[] a, int d) {
    long s = 0;
    for (int i = 0; i < a.length; i++) s += a[i] / d;
    return s;
  }

  public static void main(String[] args) throws Exception {
    int[] values = java.util.stream.IntStream.range(0, 1000).toArray();
    sum(values, args.length + 7);
    SplittableRandom random = new SplittableRandom(1);
    Class<?> hook = Class.forName("java.lang.MagicDiv");
    Set<String> names = new TreeSet<>();
    for (Method method : hook.getMethods()) {
      for (int call = 0; method.getDeclaringClass() == hook && call < 2_000; call++) {
        names.add(method.getName());
        Object[] arguments = Arrays.stream(method.getParameterTypes()).map(type -> {
          long number = random.nextLong() >> random.nextInt(64);
          return type == int.class ? (Object) (int) number : type == long.class ? (Object) number : number < 0 ? null : type == Class.class ? hook : values;
        }).toArray();
        try {
          Object result = method.invoke(null, arguments);
          if (result != null && !(result instanceof Number)) System.out.println("got " + result);
        } catch (InvocationTargetException e) {
          if (!(e.getCause() instanceof ArithmeticException)) throw e;
        }
      }
    }
    try {
      Class.forName("jdk.internal.vm.MagicDivGate").getMethod("lookup").invoke(null);
    } catch (IllegalAccessException e) {
      System.out.println(names + " " + sum(values, args.length + 7));
    }
  }
}
