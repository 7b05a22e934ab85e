package io.magicdiv.agent;

import io.magicdiv.agent.hook.MagicDivSite;
import io.magicdiv.agent.observation.Recorder;
import io.magicdiv.core.Instrumenter;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.formats.AtomicFile;
import io.magicdiv.formats.ProfileFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes classes report their divisions, and adds what they report to a profile at exit. */
final class RecordJob implements ClassJob {
  private static final int MAX_UNRECORDED = 10_000;

  private final Path file;
  private final Recorder recorder = new Recorder();
  private final Loaders loaders = new Loaders(true);
  private final Set<String> unrecorded = new HashSet<>();
  private long unlisted;

  /** Fails now, not after the run, if the file is something other than a profile. */
  RecordJob(Path file) throws IOException {
    this.file = file;
    AtomicFile.prepare(file);
    ProfileFile.readIfPresent(file);
    MagicDivSite.install(recorder);
    // A first use near the end of a stack could leave the recorder's classes unusable.
    MagicDivSite.enter(0, "");
  }

  @Override
  public boolean concerns(String className, ClassScan scan) {
    return scan.dividesByVariables();
  }

  @Override
  public byte @Nullable [] transform(
      String className, ClassLoader loader, byte[] bytes, ClassScan scan)
      throws MalformedClassException {
    Instrumenter instrumenter = new Instrumenter(loaders.hostFor(loader));
    if (!instrumenter.accepts(scan)) {
      passOver(className, "");
      return null;
    }
    return instrumenter.instrument(bytes, scan);
  }

  @Override
  public synchronized void passOver(String className, String cause) {
    if (unrecorded.size() < MAX_UNRECORDED) {
      unrecorded.add(className);
    } else {
      unlisted++;
    }
  }

  @Override
  public synchronized void finish() throws IOException {
    ProfileFile.add(new Profile(recorder.snapshot(), unrecorded), file);
    if (recorder.dropped() > 0 || unlisted > 0) {
      Console.say(
          "the profile is full: it leaves out "
              + recorder.dropped()
              + " sites that ran, and the names of "
              + unlisted
              + " unrecorded classes; narrow it down with includes");
    }
  }
}
