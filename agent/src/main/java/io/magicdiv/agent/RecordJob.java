package io.magicdiv.agent;

import io.magicdiv.agent.observation.Recorder;
import io.magicdiv.agent.runtime.Probes;
import io.magicdiv.core.ClassFilter;
import io.magicdiv.core.Instrumenter;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.formats.AtomicFile;
import io.magicdiv.formats.ProfileFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes classes report their divisions, and adds what they report to a profile. */
final class RecordJob implements ClassJob {
  private static final int MAX_UNRECORDED = 10_000;

  private final Path file;
  private final Recorder recorder = new Recorder();
  private final Loaders loaders = new Loaders();
  private final ClassFilter filter;
  private final Set<String> unrecorded = new HashSet<>();
  private long unlisted;

  /** What the file has been given so far. */
  private Profile saved = Profile.empty();

  /** Fails now, not after the run, if the file is something other than a profile. */
  RecordJob(Path file, ClassFilter filter) throws IOException {
    this.file = file;
    this.filter = filter;
    AtomicFile.prepare(file);
    ProfileFile.readIfPresent(file);
    recorder.install();
    // A first use near the end of a stack could leave the recorder's classes unusable.
    Probes.enter(new SiteKey("", "", "", 0, "").toText());
  }

  @Override
  public void arrivesHooked(byte[] bytes) {}

  @Override
  public boolean concerns(String className, ClassScan scan) {
    return scan.isWorthRecording() && !filter.sparesAsCryptography(className);
  }

  @Override
  public byte @Nullable [] transform(
      String className, ClassLoader loader, byte[] bytes, ClassScan scan)
      throws MalformedClassException {
    while (loaders.takeCollected() != null) {
      // Taking it is all that there is to do.
    }
    Instrumenter instrumenter = new Instrumenter(BootClasses.RECORDER);
    if (!instrumenter.accepts(scan) || !loaders.entryFor(loader).resolves(BootClasses.RECORDER)) {
      passOver(className, "");
      return null;
    }
    return instrumenter.instrument(bytes, scan, asCompiled(className, loader, bytes));
  }

  /**
   * A profile must match the classes that ship, which lack JaCoCo's probes. Those add no division.
   */
  private static byte[] asCompiled(String className, ClassLoader loader, byte[] bytes) {
    if (!new String(bytes, StandardCharsets.ISO_8859_1).contains("$jacocoData")) {
      return bytes;
    }
    try (InputStream in = loader.getResourceAsStream(className.replace('.', '/') + ".class")) {
      return in == null ? bytes : in.readAllBytes();
    } catch (IOException e) {
      return bytes;
    }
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
  public void save() throws IOException {
    // Writing loads classes, so it must not hold the lock that a loading thread may be waiting for.
    Profile total = new Profile(recorder.snapshot(), unrecordedNow());
    ProfileFile.add(total.since(saved), file);
    saved = total;
  }

  private synchronized List<String> unrecordedNow() {
    return List.copyOf(unrecorded);
  }

  @Override
  public synchronized void finish() {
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
