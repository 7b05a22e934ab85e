package io.magicdiv.agent.observation;

import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.DivisorMix;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What all threads saw at a site.
 *
 * @param changes an estimate of the executions whose divisor differed from the last
 * @param dividendBits all dividends, negative ones complemented but for their sign, joined by or
 * @param loopRuns as in {@link SiteProfile}
 */
public record Observation(DivisorMix mix, long changes, long dividendBits, List<Long> loopRuns) {
  static final Observation NOTHING =
      new Observation(
          new DivisorMix(0, List.of(), 0),
          0,
          0,
          Collections.nCopies(SiteProfile.RUN_LENGTHS.size(), 0L));

  Observation plus(Observation other) {
    List<DivisorCount> both = new ArrayList<>(mix.divisors());
    both.addAll(other.mix.divisors());
    List<Long> runs = new ArrayList<>();
    for (int bucket = 0; bucket < loopRuns.size(); bucket++) {
      runs.add(loopRuns.get(bucket) + other.loopRuns.get(bucket));
    }
    return new Observation(
        new DivisorMix(
            mix.executions() + other.mix.executions(),
            both,
            mix.irregular() + other.mix.irregular()),
        changes + other.changes,
        dividendBits | other.dividendBits,
        runs);
  }

  SiteProfile toProfile(SiteKey key) {
    return new SiteProfile(
        key,
        mix.executions(),
        mix.divisors(),
        mix.irregular(),
        64 - Long.numberOfLeadingZeros(dividendBits & Long.MAX_VALUE),
        dividendBits < 0,
        loopRuns);
  }
}
