package io.magicdiv.core.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ProfileTest {
  private static SiteProfile site(
      String method, long executions, long sevens, long nines, long irregular, long longRuns) {
    return new SiteProfile(
        new SiteKey("K", method, "()V", 0, "code"),
        executions,
        List.of(new DivisorCount(7, sevens), new DivisorCount(9, nines)),
        irregular,
        12,
        false,
        List.of(1L, 0L, 0L, 0L, longRuns));
  }

  @Test
  void whatCameSinceAnEarlierSnapshotAddsUpToTheLaterOne() {
    SiteProfile earlier = site("m", 100, 60, 40, 5, 2);
    SiteProfile later = site("m", 300, 260, 40, 8, 7);
    Profile added =
        new Profile(
                List.of(later, site("idle", 9, 5, 4, 0, 0), site("fresh", 9, 5, 4, 0, 0)),
                List.of())
            .since(new Profile(List.of(earlier, site("idle", 9, 5, 4, 0, 0)), List.of()));
    assertThat(added.find(site("idle", 9, 5, 4, 0, 0).key())).isNull();
    assertThat(added.find(site("fresh", 9, 5, 4, 0, 0).key()))
        .isEqualTo(site("fresh", 9, 5, 4, 0, 0));
    assertThat(added.find(later.key()))
        .isEqualTo(
            new SiteProfile(
                later.key(),
                200,
                List.of(new DivisorCount(7, 200)),
                3,
                12,
                false,
                List.of(0L, 0L, 0L, 0L, 5L)));
  }

  @Test
  void estimatedCountsNeverExceedTheExecutionsThatWereAdded() {
    Profile later = new Profile(List.of(site("m", 110, 60, 50, 0, 0)), List.of());
    SiteProfile earlier = site("m", 100, 52, 44, 0, 0);
    assertThat(later.since(new Profile(List.of(earlier), List.of())).find(earlier.key()).divisors())
        .containsExactly(new DivisorCount(7, 8), new DivisorCount(9, 2));
  }
}
