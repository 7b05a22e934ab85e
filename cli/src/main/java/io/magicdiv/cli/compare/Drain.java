package io.magicdiv.cli.compare;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Reads a stream to its end on a thread of its own, and keeps only its hash and its last few bytes.
 */
final class Drain {
  private static final int TAIL_BYTES = 8_192;

  /** A process that the command leaves behind may hold the stream open for ever. */
  private static final long PATIENCE_MILLIS = 2_000;

  private final MessageDigest digest = DigestUtils.getSha256Digest();
  private final Thread thread;
  private byte[] tail = {};

  Drain(InputStream in) {
    thread = new Thread(() -> read(in));
    thread.setDaemon(true);
    thread.start();
  }

  private void read(InputStream in) {
    byte[] buffer = new byte[1 << 16];
    try (in) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        add(buffer, count);
      }
    } catch (IOException e) {
      // The process has been stopped, which its exit status shows.
    }
  }

  private synchronized void add(byte[] bytes, int count) {
    digest.update(bytes, 0, count);
    byte[] both =
        ArrayUtils.addAll(tail, Arrays.copyOfRange(bytes, Math.max(count - TAIL_BYTES, 0), count));
    tail = Arrays.copyOfRange(both, Math.max(both.length - TAIL_BYTES, 0), both.length);
  }

  String hash() throws InterruptedException {
    thread.join(PATIENCE_MILLIS);
    synchronized (this) {
      return HexFormat.of().formatHex(digest.digest());
    }
  }

  synchronized String lastMessage() {
    return new String(tail, Charset.defaultCharset())
        .lines()
        .filter(
            line ->
                !line.isBlank()
                    && !Character.isWhitespace(line.charAt(0))
                    && !line.startsWith("Picked up "))
        .reduce("", (earlier, later) -> later);
  }
}
