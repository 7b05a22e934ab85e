package io.magicdiv.formats;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Carries Unix modes and owners from file to file. Does nothing where there are none. */
public final class FileAccess {
  private static final String MODE = "unix:mode";
  private static final int OWNER_ALL = 0700;
  private static final int OWNER_WRITE = 0200;
  private static final int GROUP_ALL = 0070;
  private static final int ANYONE_RUNS = 0111;

  /** These lend the owner's or the group's rights, so they must not pass to another's file. */
  private static final int SET_ID = 06000;

  private FileAccess() {}

  /** Gives a new file or directory the mode of the one that it was made from. */
  public static void copyMode(Path original, Path copy) throws IOException {
    if (hasModes(original)) {
      setMode(copy, mode(original) & ~SET_ID);
    }
  }

  /** Returns whether a file is marked read-only. Unlike {@code isWritable}, it holds for root. */
  public static boolean isReadOnly(Path file) throws IOException {
    return hasModes(file) && (mode(file) & OWNER_WRITE) == 0;
  }

  /** Sets or clears the owner's right to write. */
  public static void setReadOnly(Path file, boolean readOnly) throws IOException {
    if (hasModes(file)) {
      setMode(file, readOnly ? mode(file) & ~OWNER_WRITE : mode(file) | OWNER_WRITE);
    }
  }

  /** Closes a file or directory to other users, while it is being filled. */
  public static void makePrivate(Path file) throws IOException {
    if (hasModes(file)) {
      setMode(file, mode(file) & (OWNER_ALL | SET_ID));
    }
  }

  /**
   * Gives {@code replacement} the owner and group of {@code old}, and the mode of {@code original},
   * but lets no other user read or write who could not before.
   */
  static void takeOver(Path old, Path original, Path replacement) throws IOException {
    if (!hasModes(old)) {
      return;
    }
    int mode = mode(original) & (mode(old) | OWNER_ALL | ANYONE_RUNS);
    if (!copyId("unix:gid", old, replacement)) {
      // Another group gets what everybody has.
      mode &= ~(SET_ID | GROUP_ALL) | mode << 3 & GROUP_ALL;
    }
    if (!copyId("unix:uid", old, replacement)) {
      mode &= ~SET_ID;
    }
    setMode(replacement, mode);
  }

  /** Returns whether it could: only root may give a file away, or to a group of others. */
  private static boolean copyId(String attribute, Path from, Path to) throws IOException {
    Object id = Files.getAttribute(from, attribute);
    try {
      if (!id.equals(Files.getAttribute(to, attribute))) {
        Files.setAttribute(to, attribute, id);
      }
      return true;
    } catch (FileSystemException e) {
      return false;
    }
  }

  private static boolean hasModes(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  private static int mode(Path file) throws IOException {
    return (Integer) Files.getAttribute(file, MODE) & 07777;
  }

  private static void setMode(Path file, int mode) throws IOException {
    Files.setAttribute(file, MODE, mode);
  }
}
