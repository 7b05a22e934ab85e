package io.magicdiv.core;

import java.util.Set;
import org.objectweb.asm.Type;

/** A loader whose hook is a class of the tests. */
public final class TestHost implements Host {
  private final Class<?> hook;
  private final Set<String> refused;
  private int sites;

  public TestHost(Class<?> hook, String... refused) {
    this.hook = hook;
    this.refused = Set.of(refused);
  }

  @Override
  public boolean resolves(String internalName) {
    return !refused.contains(internalName);
  }

  @Override
  public String hook() {
    return Type.getInternalName(hook);
  }

  @Override
  public int newSite() {
    return ++sites;
  }
}
