package io.magicdiv.core.strategy;

import io.magicdiv.core.loop.LoopGuesses;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.ssa.Loop;

/** What is known of the loop that a division will be compiled in. */
public enum Surroundings {
  /** It is in no loop, or in one with calls: inlining may bring a reduction. */
  UNKNOWN,
  /** Its loop certainly shares no reduction's term. */
  PLAIN_LOOP,
  /** Its loop may share a reduction's term. */
  BESIDE_REDUCTION;

  static Surroundings of(SiteFacts site) {
    Loop loop = site.loop();
    if (loop == null) {
      return UNKNOWN;
    }
    LoopGuesses body = site.method().guesses(loop);
    return body.mayShareTerm() ? BESIDE_REDUCTION : body.hasCalls() ? UNKNOWN : PLAIN_LOOP;
  }
}
