package io.magicdiv.verification;

import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.formats.ProfileFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Edits recorded profiles so that more sites are rewritten. */
final class Profiles {
  private Profiles() {}

  /**
   * Makes every site hot, with narrow dividends or any, and one divisor: a function of its most
   * frequent.
   */
  static void makeHot(Path file, LongUnaryOperator divisor) throws IOException {
    List<SiteProfile> sites = new ArrayList<>();
    for (SiteProfile site : ProfileFile.read(file).sites()) {
      long recorded =
          site.divisors().stream().mapToLong(DivisorCount::divisor).findFirst().orElse(1);
      List<DivisorCount> only = List.of(new DivisorCount(divisor.applyAsLong(recorded), 1_000_000));
      sites.add(
          new SiteProfile(
              site.key(),
              1_000_000,
              only,
              0,
              sites.size() % 2 == 0 ? 63 : 20,
              false,
              site.loopRuns()));
    }
    ProfileFile.write(new Profile(sites, List.of()), file);
  }
}
