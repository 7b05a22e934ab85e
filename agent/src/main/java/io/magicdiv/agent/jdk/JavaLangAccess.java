package io.magicdiv.agent.jdk;

/** Stands for {@code jdk.internal.access.JavaLangAccess}. */
public interface JavaLangAccess {
  ConstantPool getConstantPool(Class<?> type);
}
