package io.magicdiv.maven;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.AgentOptions;
import io.magicdiv.core.ClassFilter;
import io.magicdiv.core.ClassPattern;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Adds the agent to the property that holds the JVM arguments for tests. */
@Mojo(name = "prepare-agent", defaultPhase = LifecyclePhase.INITIALIZE, threadSafe = true)
public final class PrepareAgentMojo extends BaseMojo {
  static final String AGENT = "io.magicdiv:magicdiv-agent";

  /** The property to add to. Surefire and Failsafe read argLine. */
  @Parameter(property = "magicdiv.propertyName")
  String propertyName = "argLine";

  /** Rewrites nothing, and adds the divisions that run to the profile in this file. */
  @Parameter(property = "magicdiv.record")
  @Nullable File record;

  /** Where to write a report of every division. */
  @Parameter(property = "magicdiv.report")
  @Nullable File report;

  /** A directory for each changed class. */
  @Parameter(property = "magicdiv.dump")
  @Nullable File dump;

  /** Prints each rewritten division. */
  @Parameter(property = "magicdiv.verbose")
  boolean verbose;

  /** Learns divisors as the tests run. */
  @Parameter(property = "magicdiv.live")
  boolean live = true;

  @Parameter(defaultValue = "${plugin.artifactMap}", readonly = true)
  Map<String, Artifact> pluginArtifacts = Map.of();

  @Parameter(defaultValue = "${project.properties}", readonly = true)
  Properties projectProperties = new Properties();

  @Override
  void run() throws MojoFailureException {
    String before = projectProperties.getProperty(propertyName, "");
    if (skip) {
      getLog().info(SKIPPING);
      // Otherwise @{argLine} in Surefire's configuration would reach the JVM as it is.
      projectProperties.setProperty(propertyName, before);
      return;
    }
    if (userProperties.containsKey(propertyName)) {
      getLog().warn("-D" + propertyName + " overrides this goal, so tests run without the agent.");
    }
    // Agents see a class in the order of their arguments, and JaCoCo's must see it unchanged.
    String after = (before + " " + quoted(argument())).strip();
    projectProperties.setProperty(propertyName, after);
    getLog().info(propertyName + " set to " + after);
  }

  private String argument() throws MojoFailureException {
    String jar = requireNonNull(pluginArtifacts.get(AGENT)).getFile().getPath();
    if (jar.contains("=")) {
      throw new MojoFailureException("A JVM cannot load an agent whose path contains '=': " + jar);
    }
    ClassFilter filter = filter();
    List<String> options = new ArrayList<>();
    add(options, "includes", patterns(filter.includes()));
    add(options, "excludes", patterns(filter.excludes()));
    add(options, "check", check ? "true" : null);
    add(options, "verbose", verbose ? "true" : null);
    add(options, "live", live ? null : "false");
    add(options, "record", record);
    add(options, "profile", profileFile());
    add(options, "report", report);
    add(options, "dump", dump);
    String text = String.join(",", options);
    // Fails here with the cause, where Surefire would report a JVM that crashed.
    AgentOptions.parse(text);
    return "-javaagent:" + jar + "=" + text;
  }

  private static @Nullable String patterns(List<ClassPattern> patterns) {
    return patterns.isEmpty() ? null : ClassFilter.text(patterns);
  }

  private static void add(List<String> options, String name, @Nullable Object value)
      throws MojoFailureException {
    if (value == null) {
      return;
    }
    if (value.toString().contains(",")) {
      throw new MojoFailureException(
          "The agent's option '" + name + "' cannot contain a comma: " + value);
    }
    options.add(name + "=" + value);
  }

  /** Surefire knows no escapes, but joins quoted parts as a shell does. */
  private static String quoted(String argument) {
    return argument.matches("[^\\s\"']*")
        ? argument
        : '"' + argument.replace("\"", "\"'\"'\"") + '"';
  }
}
