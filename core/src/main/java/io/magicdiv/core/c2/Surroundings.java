package io.magicdiv.core.c2;

import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.scan.MethodScan;
import io.magicdiv.core.ssa.Loop;
import java.util.BitSet;

/** What is known of the loop that a division will be compiled in. */
public enum Surroundings {
  /** It is in no loop, or in one with calls: inlining may bring a reduction. */
  UNKNOWN,
  /** Its loop certainly shares no reduction's term. */
  PLAIN_LOOP,
  /** Its loop may share a reduction's term. */
  BESIDE_REDUCTION;

  /** Returns what the raw bytes show. */
  public static Surroundings of(MethodScan method, BitSet besideReductions, int division) {
    return besideReductions.get(division)
        ? BESIDE_REDUCTION
        : method.loopAround(division) != null ? PLAIN_LOOP : UNKNOWN;
  }

  public static Surroundings of(SiteFacts site) {
    Loop loop = site.loop();
    return site.isBesideReduction()
        ? BESIDE_REDUCTION
        : loop == null || site.method().guesses(loop).hasCalls() ? UNKNOWN : PLAIN_LOOP;
  }
}
