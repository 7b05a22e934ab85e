package io.magicdiv.agent.jdk;

/** Stands for {@code jdk.internal.reflect.ConstantPool}. */
public class ConstantPool {
  public native int getSize();
}
