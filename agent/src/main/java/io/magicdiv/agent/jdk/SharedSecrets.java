package io.magicdiv.agent.jdk;

/** Stands for {@code jdk.internal.access.SharedSecrets}. */
public final class SharedSecrets {
  private SharedSecrets() {}

  public static native JavaLangAccess getJavaLangAccess();
}
