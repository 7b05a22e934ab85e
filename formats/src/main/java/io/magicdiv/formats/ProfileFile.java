package io.magicdiv.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParseException;
import io.magicdiv.core.profile.Profile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Reads, writes and adds to profiles on disk. */
public final class ProfileFile {
  /** Room for about 200,000 sites, where a large application has a few thousand. */
  private static final long MAX_MEGABYTES = 64;

  private ProfileFile() {}

  public static Profile read(Path file) throws FileProblem {
    try {
      if (Files.size(file) > MAX_MEGABYTES << 20) {
        throw new FileProblem(file, "larger than a profile's limit of " + MAX_MEGABYTES + " MB");
      }
      return ProfileJson.parse(Files.readString(file));
    } catch (IOException e) {
      throw FileProblem.of(file, e);
    } catch (JsonParseException e) {
      throw new FileProblem(file, String.valueOf(e.getMessage()));
    }
  }

  /** Returns what {@link #add} would add to: nothing if the file is absent or empty. */
  public static Profile readIfPresent(Path file) throws FileProblem {
    return file.toFile().length() == 0 ? Profile.empty() : read(file);
  }

  public static void write(Profile profile, Path file) throws FileProblem {
    AtomicFile.write(
        file, target -> Files.write(target, ProfileJson.format(profile).getBytes(UTF_8)));
  }

  /**
   * Adds a run to the file. Processes take turns through a lock on {@code FILE.lock}, because the
   * file itself is replaced, and a lock on it would be left behind.
   */
  public static void add(Profile run, Path file) throws FileProblem {
    AtomicFile.prepare(file);
    Path lockFile = file.resolveSibling(file.getFileName() + ".lock");
    try (FileChannel channel =
        FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      channel.lock();
      write(readIfPresent(file).plus(run), file);
    } catch (IOException e) {
      throw FileProblem.of(lockFile, e);
    }
  }
}
