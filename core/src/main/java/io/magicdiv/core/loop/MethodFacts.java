package io.magicdiv.core.loop;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.ssa.Block;
import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.ssa.SsaMethod;
import io.magicdiv.core.ssa.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * The divisions and loops of one method. What concerns a single loop is worked out on first use.
 */
public final class MethodFacts {
  /** How many earlier divisions of a block are tried as a site's partner. */
  private static final int PAIRING_WINDOW = 8;

  final Set<AbstractInsnNode> besideReductions;
  private final SsaMethod ssa;
  private final Map<AbstractInsnNode, SiteFacts> sites = new HashMap<>();
  private final Map<Loop, LoopGuesses> guesses = new HashMap<>();
  private final Map<Loop, EarlyValues> earlyValues = new HashMap<>();

  /** Creates the facts, given the divisions whose loops may share a reduction's term. */
  public MethodFacts(SsaMethod ssa, Set<AbstractInsnNode> besideReductions) {
    this.ssa = ssa;
    this.besideReductions = besideReductions;
    for (Block block : ssa.blocks()) {
      List<SiteFacts> unpaired = new ArrayList<>();
      for (Value value : block.values()) {
        if (value.kind() == Value.Kind.DIVISION) {
          SiteFacts site = new SiteFacts(this, value);
          sites.put(site.instruction(), site);
          pair(site, unpaired);
        }
      }
    }
  }

  private static void pair(SiteFacts site, List<SiteFacts> unpaired) {
    if (unpaired.size() > PAIRING_WINDOW) {
      unpaired.remove(0);
    }
    for (SiteFacts earlier : unpaired) {
      if (earlier.pairWith(site)) {
        unpaired.remove(earlier);
        return;
      }
    }
    unpaired.add(site);
  }

  public SsaMethod ssa() {
    return ssa;
  }

  /** Returns what is known of a division instruction, or null if it is unreachable. */
  public @Nullable SiteFacts of(AbstractInsnNode division) {
    return sites.get(division);
  }

  /** Returns exactly what the loop's trips do, or null if that is not known. */
  public @Nullable LoopModel model(Loop loop) {
    try {
      return LoopModelBuilder.build(this, loop);
    } catch (NotUnderstood e) {
      return null;
    }
  }

  public LoopGuesses guesses(Loop loop) {
    if (!guesses.containsKey(loop)) {
      guesses.put(loop, new LoopGuesses(ssa.owner(), loop, ssa.budget()));
    }
    return requireNonNull(guesses.get(loop));
  }

  /** Returns the values that can be had in front of the loop. */
  public EarlyValues before(Loop loop) {
    if (!earlyValues.containsKey(loop)) {
      earlyValues.put(loop, new EarlyValues(ssa, guesses(loop)));
    }
    return requireNonNull(earlyValues.get(loop));
  }

  /**
   * Returns whether only a counter's reaching its bound, or an exception, seems to end the loop.
   */
  public boolean isCounted(Loop loop) {
    return guesses(loop).counter() != null;
  }

  /**
   * Returns the trips of {@code loop} as seen in front of {@code from}: itself or one around it.
   */
  public @Nullable Trips trips(Loop loop, Loop from) {
    Counter counter = guesses(loop).counter();
    return counter == null ? null : Trips.of(counter, loop, before(from));
  }
}
