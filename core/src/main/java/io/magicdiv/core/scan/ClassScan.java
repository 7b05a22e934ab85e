package io.magicdiv.core.scan;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the raw bytes show of a class.
 *
 * @param size the length of the class file
 * @param isPreview whether it uses preview features
 * @param marked whether magicdiv has already rewritten it offline
 * @param hooked whether it already calls the agent
 * @param name its binary name, with dots, if it has {@code methods}; else empty
 * @param methods its methods in order, or none if it cannot divide, or if the version is too new to
 *     read
 */
public record ClassScan(
    int size,
    int version,
    boolean isPreview,
    boolean marked,
    boolean hooked,
    String name,
    List<MethodScan> methods) {
  /** The class attribute that marks our output. JVMs and reflection ignore it. */
  public static final String MARKER = "io.magicdiv.Rewritten";

  /** The internal name of the class that the agent's hooks call. */
  public static final String HOOK = "java/lang/MagicDiv";

  /** The newest major version that the bundled ASM reads, though not with preview features. */
  public static final int NEWEST_VERSION = 72;

  private static final int OLDEST_VERSION = 45;

  // These two bound the time and memory that ASM needs to read and write a class.
  private static final int MAX_MEGABYTES = 4;
  private static final int MAX_DIVIDING_KILOBYTES = 256;

  /** Scans a class file in time linear in its size. */
  public static ClassScan of(byte[] bytes) throws MalformedClassException {
    try {
      return scan(bytes);
    } catch (IndexOutOfBoundsException e) {
      throw new MalformedClassException("truncated class file, or an index out of range");
    }
  }

  /** Returns the binary name, with dots, of a class that {@link #of} has read. */
  public static String nameOf(byte[] bytes) throws MalformedClassException {
    try {
      ClassBytes file = new ClassBytes(bytes);
      return file.text(file.ownName()).replace('/', '.');
    } catch (ArrayIndexOutOfBoundsException e) {

      throw new MalformedClassException("unreadable class name");
    }
  }

  /**
   * Returns the {@code long} constants of a class that calls the agent, among which are its loops'
   * tickets.
   */
  public static List<Long> ticketsIn(byte[] bytes) throws MalformedClassException {
    try {
      ClassBytes file = new ClassBytes(bytes);
      return file.namesHook() ? file.longConstants() : List.of();
    } catch (IndexOutOfBoundsException e) {
      throw new MalformedClassException("truncated class file");
    }
  }

  public boolean isTooNew() {
    return isTooNew(version, isPreview);
  }

  private static boolean isTooNew(int version, boolean isPreview) {
    return version > NEWEST_VERSION || version == NEWEST_VERSION && isPreview;
  }

  /** Returns why the class must be passed on without being examined, or null. */
  public @Nullable String refusal() {
    if (isTooNew()) {
      return "class file version "
          + version
          + (isPreview ? " with preview features" : "")
          + " is too new";
    }
    long weight = 0;
    for (MethodScan method : methods) {
      weight += method.divides() ? method.codeLength() + method.frameSlots() / 8 : 0;
    }
    if (weight > MAX_DIVIDING_KILOBYTES << 10) {
      return "its methods that divide are larger than the limit of "
          + MAX_DIVIDING_KILOBYTES
          + " KB";
    }
    return weight > 0 && size > MAX_MEGABYTES << 20
        ? "larger than the limit of " + MAX_MEGABYTES + " MB for a class that divides"
        : null;
  }

  /** ASM may write any method afresh, so one such attribute concerns the whole class. */
  public boolean hasUnknownCodeAttribute() {
    for (MethodScan method : methods) {
      if (method.hasUnknownAttribute()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the oldest Java release that loads the class; 1.1 to 1.4 count as 1 to 4. */
  public int release() {
    return version - 44;
  }

  /** Returns whether any method divides. */
  public boolean divides() {
    boolean any = false;
    for (MethodScan method : methods) {
      any |= method.divides();
    }
    return any;
  }

  public boolean isWorthRecording() {
    boolean any = false;
    for (MethodScan method : methods) {
      any |= method.isWorthRecording();
    }
    return any;
  }

  /**
   * Returns whether a method needs analysis as its class loads, given whether there are live sites.
   */
  public boolean needsAnalysis(boolean withLiveSites) {
    boolean any = false;
    for (MethodScan method : methods) {
      any |= method.needsAnalysis(withLiveSites);
    }
    return any;
  }

  /**
   * Returns whether any method has a division that could be live, or a loop that could have a
   * kernel.
   */
  public boolean mayCallHooks() {
    boolean any = false;
    for (MethodScan method : methods) {
      any |= method.mayCallHooks();
    }
    return any;
  }

  private static ClassScan scan(byte[] bytes) throws MalformedClassException {
    if ((bytes[0] << 24 | (bytes[1] & 0xFF) << 16 | (bytes[2] & 0xFF) << 8 | bytes[3] & 0xFF)
        != 0xCAFEBABE) {
      throw new MalformedClassException("not a class file");
    }
    int version = (bytes[6] & 0xFF) << 8 | bytes[7] & 0xFF;
    if (version < OLDEST_VERSION) {
      throw new MalformedClassException("class file version " + version);
    }
    boolean isPreview = bytes[4] == -1 && bytes[5] == -1;
    if (isTooNew(version, isPreview)) {
      return new ClassScan(bytes.length, version, isPreview, false, false, "", List.of());
    }
    ClassBytes file = new ClassBytes(bytes);
    int fields = file.poolEnd() + 8 + 2 * file.u2(file.poolEnd() + 6);
    int at = fields + 2;
    for (int left = file.u2(fields); left > 0; left--) {
      at = skipAttributes(file, at + 6);
    }
    int methods = at;
    boolean mayDivide = false;
    at += 2;
    for (int left = file.u2(methods); left > 0; left--) {
      int code = mayDivide ? -1 : findAttribute(file, at + 6, "Code");
      mayDivide |= code >= 0 && CodeScan.instructions(file, code).mayDivide();
      at = skipAttributes(file, at + 6);
    }
    if (skipAttributes(file, at) != bytes.length) {
      throw new MalformedClassException("extra bytes at the end of the class file");
    }
    List<MethodScan> scans = mayDivide ? scanMethods(file, fields, methods) : List.of();
    String name = mayDivide ? file.text(file.ownName()).replace('/', '.') : "";
    return new ClassScan(
        bytes.length,
        version,
        isPreview,
        findAttribute(file, at, MARKER) >= 0,
        file.namesHook(),
        name,
        scans);
  }

  /** Few classes come this far, so start-up does not depend on its speed. */
  private static List<MethodScan> scanMethods(ClassBytes file, int fields, int methods)
      throws MalformedClassException {
    file.checkNames();
    for (int at = fields + 2; at < methods; at = skipAttributes(file, at + 6)) {
      file.checkMember(at);
      file.addField(at);
    }
    List<MethodScan> scans = new ArrayList<>();
    for (int at = methods + 2; scans.size() < file.u2(methods); at = skipAttributes(file, at + 6)) {
      file.checkMember(at);
      int code = findAttribute(file, at + 6, "Code");
      scans.add(code < 0 ? MethodScan.NO_CODE : CodeScan.scan(file, at, code));
    }
    return scans;
  }

  private static int skipAttributes(ClassBytes file, int table) throws MalformedClassException {
    int at = table + 2;
    for (int left = file.u2(table); left > 0; left--) {
      at = file.skip(at + 6, file.s4(at + 2));
    }
    return at;
  }

  /** Returns the offset of the named attribute's contents, or -1. */
  private static int findAttribute(ClassBytes file, int table, String name)
      throws MalformedClassException {
    int at = table + 2;
    for (int left = file.u2(table); left > 0; left--) {
      if (file.isText(file.u2(at), name)) {
        return at + 6;
      }
      at = file.skip(at + 6, file.s4(at + 2));
    }
    return -1;
  }
}
