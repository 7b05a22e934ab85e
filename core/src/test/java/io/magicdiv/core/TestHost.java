package io.magicdiv.core;

import io.magicdiv.core.hook.SiteCode;
import io.magicdiv.core.ssa.DivisionKind;
import java.util.Set;
import org.objectweb.asm.Type;

/** A loader whose hook is {@link TestHooks}. */
public final class TestHost implements Host {
  private final Set<String> refused;
  private int sites;
  private boolean allowsLiveSites = true;

  public TestHost(String... refused) {
    this.refused = Set.of(refused);
  }

  @Override
  public boolean resolves(String internalName) {
    return !refused.contains(internalName);
  }

  @Override
  public String hook() {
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
  public long newLoop(DeferredKernel kernel) {
    return TestHooks.register(kernel);
  }

  @Override
  public int numberOf(long ticket) {
    return (int) ticket;
  }

  @Override
  public int newSite(SiteCode code, DivisionKind operation, long loop) {
    return ++sites;
  }
}
