package io.magicdiv.core;

import java.util.Set;
import org.objectweb.asm.Type;

/** A loader whose hooks are classes of the tests. */
public final class TestHost implements Host {
  private final Class<?> hook;
  private final Set<String> refused;
  private int sites;
  private boolean allowsLiveSites = true;

  public TestHost(Class<?> hook, String... refused) {
    this.hook = hook;
    this.refused = Set.of(refused);
  }

  @Override
  public boolean resolves(String internalName) {
    return !refused.contains(internalName);
  }

  @Override
  public String siteHook() {
    return Type.getInternalName(hook);
  }

  @Override
  public String loopHook() {
    return Type.getInternalName(TestHooks.class);
  }

  @Override
  public boolean allowsLiveSites() {
    return allowsLiveSites;
  }

  public TestHost withoutLiveSites() {
    allowsLiveSites = false;
    return this;
  }

  @Override
  public int newLoop(DeferredKernel kernel) {
    return TestHooks.register(kernel);
  }

  @Override
  public int newSite() {
    return ++sites;
  }
}
