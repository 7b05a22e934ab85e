package io.magicdiv.agent.live;

import java.util.List;

/**
 * What a site does until its next look.
 *
 * @param divisors those to specialise for, the likeliest first; none if the site rests
 * @param inUse how many of them the last look saw; the JIT leaves the others out until they return
 * @param table whether they are looked up, not compared one by one
 * @param reportsMisses whether any other divisor starts a look, or is just divided by
 * @param pauseMillis when to look again in any case, or 0 for never
 * @param cause why the site rests, in words, or else empty
 */
record Choice(
    List<Long> divisors,
    int inUse,
    boolean table,
    boolean reportsMisses,
    long pauseMillis,
    String cause) {
  static Choice rest(long pauseMillis, String cause) {
    return new Choice(List.of(), 0, false, false, pauseMillis, cause);
  }
}
