package io.magicdiv.formats;

import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** A file that cannot be used. The message is one line that names the file and the cause. */
public final class FileProblem extends IOException {
  private static final long serialVersionUID = 1;

  public FileProblem(Object file, String cause) {
    super((file + ": " + cause).replaceAll("\\R", " "));
  }

  /** Returns the failure in the user's terms, unless it already is. */
  public static FileProblem of(Object file, IOException failure) {
    if (failure instanceof FileProblem problem) {
      return problem;
    }
    FileProblem problem = new FileProblem(file, cause(failure));
    problem.initCause(failure);
    return problem;
  }

  private static String cause(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or directory";
    } else if (failure instanceof AccessDeniedException) {
      return "permission denied";
    } else if (failure instanceof FileAlreadyExistsException exists) {
      return exists.getFile() + " is in the way";
    } else if (failure instanceof CharacterCodingException) {
      return "not UTF-8 text";
    } else if (failure instanceof EOFException) {
      return "truncated";
    } else if (failure instanceof FileSystemException system && system.getReason() != null) {
      return system.getReason();
    }
    return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
  }
}
