package io.magicdiv.agent;

import java.lang.invoke.MethodHandles;
import java.util.concurrent.Callable;

/**
 * Runs in a loader of its own, whose module is the only one that {@code java.lang} is opened to.
 */
public final class LangOpener implements Callable<MethodHandles.Lookup> {
  @Override
  public MethodHandles.Lookup call() throws IllegalAccessException {
    return MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup());
  }
}
