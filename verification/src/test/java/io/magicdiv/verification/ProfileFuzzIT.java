package io.magicdiv.verification;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.google.gson.JsonParseException;
import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.formats.ProfileJson;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("fuzz")
class ProfileFuzzIT {
  static Stream<byte[]> seeds() {
    SiteProfile site =
        new SiteProfile(
            new SiteKey("K", "m", "()V", 0, "00000000"),
            9,
            List.of(new DivisorCount(3, 9)),
            0,
            4,
            false,
            List.of(1L, 0L, 0L, 0L, 0L));
    return Stream.of(ProfileJson.format(new Profile(List.of(site), List.of("L"))).getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @Timeout(30)
  @FuzzTest(maxDuration = "60s")
  void aProfileSurvivesARoundTripOrIsRefused(byte[] bytes) {
    Profile profile;
    try {
      profile = ProfileJson.parse(new String(bytes, UTF_8));
    } catch (JsonParseException e) {
      assertThat(e.getMessage()).isNotBlank();
      return;
    }
    assertThat(ProfileJson.parse(ProfileJson.format(profile)).sites()).isEqualTo(profile.sites());
  }
}
