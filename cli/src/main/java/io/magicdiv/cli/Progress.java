package io.magicdiv.cli;

import io.magicdiv.core.SiteReport;
import io.magicdiv.offline.Observer;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine;

/** One line on the terminal that each update overwrites. Shows nothing in a pipe or a file. */
final class Progress {
  private static final long PERIOD_NANOS = 100_000_000;

  private final PrintWriter err;
  private final boolean onTerminal = CommandLine.Help.Ansi.AUTO.enabled();
  private long lastUpdate = System.nanoTime();
  private boolean showing;

  Progress(PrintWriter err) {
    this.err = err;
  }

  synchronized void show(Supplier<String> text) {
    if (onTerminal && System.nanoTime() - lastUpdate > PERIOD_NANOS) {
      err.print("\r\u001B[K" + text.get());
      err.flush();
      lastUpdate = System.nanoTime();
      showing = true;
    }
  }

  synchronized void clear() {
    if (showing) {
      err.print("\r\u001B[K");
      err.flush();
      showing = false;
    }
  }

  /** Returns an observer that also shows how many classes are done. */
  Observer counting(Observer observer) {
    return new Observer() {
      private long classes;

      @Override
      public void classDone(List<SiteReport> sites) {
        observer.classDone(sites);
        classes++;
        show(() -> classes + " classes...");
      }

      @Override
      public void untouched(String place, String cause) {
        clear();
        observer.untouched(place, cause);
      }
    };
  }
}
