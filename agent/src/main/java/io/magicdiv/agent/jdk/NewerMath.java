package io.magicdiv.agent.jdk;

/** Stands for {@link Math} from release 18 on. */
public final class NewerMath {
  private NewerMath() {}

  public static native int ceilDiv(int x, int d);

  public static native long ceilDiv(long x, int d);

  public static native long ceilDiv(long x, long d);

  public static native int ceilMod(int x, int d);

  public static native int ceilMod(long x, int d);

  public static native long ceilMod(long x, long d);
}
