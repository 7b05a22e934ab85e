package io.magicdiv.offline;

import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.commons.ModuleHashesAttribute;
import org.objectweb.asm.tree.ClassNode;

/**
 * The modules whose hash another module in the input records. A JVM refuses to boot if one of them
 * has changed. The two can come in any order, so this takes a pass of its own.
 */
final class HashedModules {
  private static final String DESCRIPTOR = "module-info.class";
  private static final Pattern OWN_DESCRIPTOR =
      Pattern.compile("(META-INF/versions/[0-9]+/)?module-info\\.class");

  /** For each hashed module, the name of one that records it. */
  private final Map<String, String> recorders = new HashMap<>();

  private record Descriptor(String name, List<String> hashed) {}

  /** Looks through regular files, and all that is nested in them. */
  HashedModules(List<Path> files, Path scratch) {
    for (Path file : files) {
      try {
        if (file.endsWith(DESCRIPTOR)) {
          ClassStep.checkSize(file, Files.size(file));
          parse(Files.readAllBytes(file)).ifPresent(this::add);
        } else if (!file.toString().endsWith(".class")) {
          try (ArchiveReader archive = new ArchiveReader(file, scratch)) {
            addAll(archive);
          }
        }
      } catch (IOException ignored) {
        // The pass that rewrites meets the same fault, and reports it.
      }
    }
  }

  /** Returns the name of a module that records this archive's hash. */
  Optional<String> recorderOf(ArchiveReader archive) throws IOException {
    for (ZipArchiveEntry entry : archive.entries()) {
      if (!recorders.isEmpty() && OWN_DESCRIPTOR.matcher(entry.getName()).matches()) {
        Optional<String> recorder = read(archive, entry).map(own -> recorders.get(own.name()));
        if (recorder.isPresent()) {
          return recorder;
        }
      }
    }
    return Optional.empty();
  }

  private void addAll(ArchiveReader archive) throws IOException {
    archive.checkSize();
    for (ZipArchiveEntry entry : archive.entries()) {
      if (entry.getName().endsWith(DESCRIPTOR)) {
        read(archive, entry).ifPresent(this::add);
      } else if (ArchiveReader.isArchive(entry.getName())) {
        try (ArchiveReader nested = archive.nested(entry)) {
          addAll(nested);
        } catch (ZipException | EOFException ignored) {
          // One damaged archive must not hide the others.
        }
      }
    }
  }

  private void add(Descriptor descriptor) {
    descriptor.hashed().forEach(name -> recorders.putIfAbsent(name, descriptor.name()));
  }

  private static Optional<Descriptor> read(ArchiveReader archive, ZipArchiveEntry entry)
      throws IOException {
    try {
      return parse(archive.readClass(entry));
    } catch (ZipException | EOFException e) {
      return Optional.empty();
    }
  }

  /** A descriptor that cannot be read describes no module that could boot. */
  private static Optional<Descriptor> parse(byte[] bytes) {
    ClassNode type = new ClassNode();
    try {
      // ASM trusts the lengths in a class file, and the scan checks them.
      ClassScan.of(bytes);
      new ClassReader(bytes).accept(type, new Attribute[] {new ModuleHashesAttribute()}, 0);
    } catch (MalformedClassException | RuntimeException e) {
      return Optional.empty();
    }
    List<String> hashed =
        Objects.requireNonNullElse(type.attrs, List.<Attribute>of()).stream()
            .filter(ModuleHashesAttribute.class::isInstance)
            .flatMap(attribute -> ((ModuleHashesAttribute) attribute).modules.stream())
            .toList();
    return Optional.ofNullable(type.module).map(module -> new Descriptor(module.name, hashed));
  }
}
