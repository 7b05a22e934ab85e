// A second agent that changes a loop's addition into a subtraction, in place: no constant and no position moves.
// Its option says when: load, retransform or redefine; hidden, for an edited copy; or idle, for one that hands every class back as it came.
import java.lang.instrument.*;
import java.security.ProtectionDomain;

public class SecondAgent implements ClassFileTransformer {
  static class Work {
    static void scale(int[] in, int[] out, int d) {
      for (int i = 0; i < in.length; i++) out[i] = in[i] / d + 1000;
    }
  }

  static Instrumentation instrumentation;
  static String mode;
  static byte[] seen;

  public static void premain(String args, Instrumentation given) {
    instrumentation = given;
    mode = args;
    given.addTransformer(new SecondAgent(), true);
  }

  static byte[] patched(byte[] b) {
    for (int at = 3; at < b.length; at++) if (b[at - 3] == 0x11 && b[at - 2] == 3 && b[at - 1] == (byte) 0xE8 && b[at] == 0x60) b[at] = 0x64;
    return b;
  }

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (!"SecondAgent$Work".equals(name)) return null;
    seen = bytes.clone();
    return mode.equals("load") || mode.equals("retransform") && redefined != null ? patched(bytes) : bytes;
  }

  public static void main(String[] args) throws Exception {
    int[] in = new int[10_000], out = new int[10_000];
    Work.scale(in, out, args.length + 7);
    if (mode.equals("hidden")) {
      instrumentation.retransformClasses(Work.class);
      java.lang.invoke.MethodHandles.lookup().defineHiddenClass(patched(seen), true).lookupClass().getDeclaredMethods()[0].invoke(null, in, out, 7);
      System.out.println(java.util.Arrays.stream(out).distinct().boxed().toList());
      return;
    }
    if (mode.equals("redefine")) instrumentation.redefineClasses(new ClassDefinition(Work.class, patched(seen)));
    else instrumentation.retransformClasses(Work.class);
    for (int call = 0; call < 3; call++) Work.scale(in, out, args.length + 7);
    System.out.println(java.util.Arrays.stream(out).distinct().boxed().toList());
  }
}
