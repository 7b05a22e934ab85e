package io.magicdiv.maven;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.ClassFilter;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** The parameters that both goals have, and how they fail. */
abstract class BaseMojo extends AbstractMojo {
  static final String SKIPPING = "Skipping, because magicdiv.skip is set.";

  /** Leaves the classes as the compiler wrote them. */
  @Parameter(property = "magicdiv.skip")
  boolean skip;

  /** Makes each rewritten division check its result against the original instruction. */
  @Parameter(property = "magicdiv.check")
  boolean check;

  /** The classes to rewrite, as a list of patterns or as one text. Default: all. */
  @Parameter(property = "magicdiv.includes")
  List<@Nullable String> includes = List.of();

  /** The classes to leave alone, as a list of patterns or as one text. */
  @Parameter(property = "magicdiv.excludes")
  List<@Nullable String> excludes = List.of();

  /** A profile from the agent's record option. */
  @Parameter(property = "magicdiv.profile")
  @Nullable File profile;

  @Parameter(defaultValue = "${project.basedir}", readonly = true)
  @Nullable File moduleDirectory;

  @Parameter(defaultValue = "${session.userProperties}", readonly = true)
  Properties userProperties = new Properties();

  @Override
  public final void execute() throws MojoFailureException {
    try {
      run();
    } catch (IOException | IllegalArgumentException e) {
      throw new MojoFailureException(e.getMessage(), e);
    }
  }

  abstract void run() throws IOException, MojoFailureException;

  /**
   * Maven resolves a relative path against each module. One that is not there is looked for where
   * Maven was started.
   */
  final @Nullable File profileFile() {
    String typed = userProperties.getProperty("magicdiv.profile");
    return profile != null
            && typed != null
            && !profile.exists()
            && profile
                .toPath()
                .normalize()
                .equals(requireNonNull(moduleDirectory).toPath().resolve(typed).normalize())
        ? new File(typed).getAbsoluteFile()
        : profile;
  }

  final ClassFilter filter() {
    String included = join(includes);
    return new ClassFilter(included.isBlank() ? "*" : included, join(excludes));
  }

  /** Maven gives null for an empty element. */
  private static String join(List<@Nullable String> patterns) {
    return patterns.stream().filter(Objects::nonNull).collect(Collectors.joining(" "));
  }
}
