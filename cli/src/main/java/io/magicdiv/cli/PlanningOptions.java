package io.magicdiv.cli;

import io.magicdiv.core.Settings;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.target.Architecture;
import io.magicdiv.core.target.Target;
import io.magicdiv.formats.ProfileFile;
import io.magicdiv.offline.JavaRelease;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that decide what is rewritten, which {@code rewrite} and {@code scan} share. */
final class PlanningOptions {
  @Mixin FilterOptions classes = new FilterOptions();

  @Option(
      names = "--release",
      paramLabel = "N",
      converter = Release.class,
      description = "The oldest Java release that will run the output. Default: each class's own.")
  int release;

  @Option(
      names = {"--arch", "--architecture"},
      paramLabel = "NAME",
      converter = Processor.class,
      description = "The processors that will run it: x86_64 (default) or aarch64.")
  Architecture architecture = Architecture.X86_64;

  @Option(
      names = "--profile",
      paramLabel = "FILE",
      description = "A profile from the agent's record option.")
  @Nullable Path profile;

  Settings settings(boolean checked) throws IOException {
    Profile recorded = profile == null ? Profile.empty() : ProfileFile.read(profile);
    return new Settings(Target.hotSpot(release, architecture), recorded, checked);
  }

  static final class Release implements CommandLine.ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return parse(JavaRelease::parse, text);
    }
  }

  static final class Processor implements CommandLine.ITypeConverter<Architecture> {
    @Override
    public Architecture convert(String text) {
      return parse(Architecture::named, text);
    }
  }

  private static <T> T parse(Function<String, T> parser, String text) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new CommandLine.TypeConversionException(e.getMessage());
    }
  }
}
