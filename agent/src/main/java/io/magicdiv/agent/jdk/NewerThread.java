package io.magicdiv.agent.jdk;

/** Stands for {@link Thread} from release 19 on. Only {@code java.lang} may call this method. */
public final class NewerThread {
  private NewerThread() {}

  public static native Thread currentCarrierThread();
}
