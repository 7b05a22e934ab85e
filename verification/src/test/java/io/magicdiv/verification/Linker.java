package io.magicdiv.verification;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Links each class that a file names, which makes the JVM verify it, and prints those that fail.
 */
final class Linker {
  private Linker() {}

  public static void main(String[] args) throws IOException {
    for (String name : Files.readAllLines(Path.of(args[0]))) {
      try {
        // Listing members links the class and does not initialise it.
        Class.forName(name, false, Linker.class.getClassLoader()).getConstructors();
      } catch (ClassNotFoundException | LinkageError e) {
        System.out.println(name + " " + e.getClass().getSimpleName());
      }
    }
  }
}
