package io.magicdiv.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileFileTest {
  private static final SiteProfile SITE =
      new SiteProfile(
          new SiteKey("p.Größe", "mod", "(JJ)J", 1, "0a1b2c3d"),
          500,
          List.of(new DivisorCount(Long.MIN_VALUE, 400), new DivisorCount(48, 100)),
          3,
          63,
          true,
          List.of(1L, 2L, 3L, 4L, 5L));

  @TempDir Path directory;

  /** What users have stored must go on opening, so this file never changes. */
  private static String versionOne() throws IOException {
    try (InputStream in = ProfileFileTest.class.getResourceAsStream("profile-v1.json")) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private Path file(String text) throws IOException {
    return Files.writeString(directory.resolve("profile.json"), text);
  }

  @Test
  void readsVersionOneAsPeopleSaveIt() throws IOException {
    String text = versionOne();
    for (String saved :
        List.of(
            text,
            text.replace("\n", "\r\n"),
            "\uFEFF" + text,
            text.replace(",", ",\n\t").strip())) {
      Profile profile = ProfileFile.read(file(saved));
      assertThat(profile.sites()).containsExactly(SITE);
      assertThat(profile.unrecorded()).containsExactly("p.Isolated");
    }
  }

  @Test
  void writesOneSiteOnEachLine() throws IOException {
    Path file = directory.resolve("new/profile.json");
    ProfileFile.write(new Profile(List.of(SITE), List.of("p.Isolated")), file);
    assertThat(Files.readString(file)).isEqualToNormalizingNewlines(versionOne());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          "version": 1      # "version": 2       # profile version 2 needs a newer magicdiv
          magicdiv-profile  # magicdiv-report    # not a magicdiv profile
          "executions":500  # "executions":0     # executions must be a whole number from 1
          "divisor":48      # "divisor":4.8      # divisor must be a whole number
          "index":1         # "index":"1"        # index must be a whole number
          [1,2,3,4,5]       # [1,2]              # loopRuns must be 5 counts
          :true             # :1                 # negativeDividends must be true or false
          "mod"             # null               # method must be text
          "unrecorded"      # "other"            # unrecorded must be an array
          {"divisor":48,    # 7,{                # a divisor must be an object
          "sites": [        # <<<<<<< HEAD       # not valid JSON
          """)
  void namesTheFileAndTheDamageInOneLine(String from, String to, String cause) throws IOException {
    Path file = file(versionOne().replace(from, to));
    assertThatThrownBy(() -> ProfileFile.read(file))
        .hasMessageStartingWith(file + ": ")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("\n");
  }

  @Test
  void refusesEveryTruncation() throws IOException {
    String text = versionOne().strip();
    for (int length = 0; length < text.length(); length++) {
      Path file = file(text.substring(0, length));
      assertThatThrownBy(() -> ProfileFile.read(file)).isInstanceOf(FileProblem.class);
    }
  }

  @Test
  void refusesAMissingAndAnOversizedFile() throws IOException {
    Path file = directory.resolve("profile.json");
    assertThatThrownBy(() -> ProfileFile.read(file))
        .hasMessage(file + ": no such file or directory");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(65L << 20);
    }
    assertThatThrownBy(() -> ProfileFile.read(file)).hasMessageContaining("limit of 64 MB");
  }

  @Test
  void addsARunButNeverReplacesAnotherKindOfFile() throws IOException {
    Profile run = new Profile(List.of(SITE), List.of());
    Path file = file(versionOne());
    ProfileFile.add(run, file);
    assertThat(ProfileFile.read(file).sites()).containsExactly(SITE.plus(SITE));
    file("notes");
    assertThatThrownBy(() -> ProfileFile.add(run, file))
        .hasMessageContaining("not a magicdiv profile");
    assertThat(file).hasContent("notes");
  }
}
