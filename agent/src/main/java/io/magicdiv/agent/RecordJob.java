package io.magicdiv.agent;

import io.magicdiv.core.Instrumenter;
import io.magicdiv.core.classfile.ClassScan;
import io.magicdiv.core.classfile.MalformedClassException;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.formats.AtomicFile;
import io.magicdiv.formats.ProfileFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes classes report their divisions, and adds what they report to a profile at exit. */
final class RecordJob implements ClassJob, Instrumenter.Registry {
  private final Path file;
  private final Instrumenter instrumenter = new Instrumenter(Recorder.class, this);
  private final Set<String> unrecorded = ConcurrentHashMap.newKeySet();

  /** Fails now, not after the run, if the file is something other than a profile. */
  RecordJob(Path file) throws IOException {
    this.file = file;
    AtomicFile.prepare(file);
    ProfileFile.readIfPresent(file);
    Recorder.prepare();
  }

  @Override
  public int register(SiteKey site) {
    return Recorder.register(site);
  }

  @Override
  public byte @Nullable [] transform(
      String className, ClassLoader loader, byte[] bytes, ClassScan scan)
      throws MalformedClassException {
    if (scan.methodsThatDivide(false).isEmpty()) {
      return null;
    }
    if (scan.marked() || !reachesRecorder(loader)) {
      unrecorded.add(className);
      return null;
    }
    return instrumenter.instrument(bytes, scan);
  }

  /** Only a descendant of our loader is asked, so an isolated one sees no request. */
  private static boolean reachesRecorder(ClassLoader loader) {
    ClassLoader ancestor = loader;
    while (ancestor != null && ancestor != Recorder.class.getClassLoader()) {
      ancestor = ancestor.getParent();
    }
    try {
      return ancestor != null
          && Class.forName(Recorder.class.getName(), false, loader) == Recorder.class;
    } catch (ClassNotFoundException | LinkageError | RuntimeException e) {
      return false;
    }
  }

  @Override
  public void passOver(String className, String cause) {
    unrecorded.add(className);
  }

  @Override
  public void finish() throws IOException {
    ProfileFile.add(new Profile(Recorder.snapshot(), unrecorded), file);
  }
}
