package io.magicdiv.agent;

import java.io.IOException;

/** Has the job write its results at exit, and perhaps at an interval before that. */
final class Saver {
  private final ClassJob job;
  private boolean finished;
  private boolean failing;

  Saver(ClassJob job) {
    this.job = job;
  }

  /** An interval of 0 stands for none. */
  void start(int intervalSeconds) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread("magicdiv") {
              @Override
              public void run() {
                save(true);
              }
            });
    if (intervalSeconds > 0) {
      Daemon.start(
          "magicdiv-saver",
          new Runnable() {
            @Override
            public void run() {
              repeat(intervalSeconds);
            }
          });
    }
  }

  private void repeat(int intervalSeconds) {
    while (true) {
      try {
        Thread.sleep(1000L * intervalSeconds);
        save(false);
      } catch (InterruptedException | OutOfMemoryError e) {
        // A program may interrupt every thread that it finds, and may recover from a full heap.
      }
    }
  }

  /** A write that keeps failing is reported when it first does, and at exit. */
  private synchronized void save(boolean last) {
    if (finished) {
      return;
    }
    finished = last;
    boolean speaks = last || !failing;
    failing = true;
    try {
      job.save();
      failing = false;
      if (last) {
        job.finish();
      }
    } catch (IOException e) {
      if (speaks) {
        Console.say(String.valueOf(e.getMessage()));
      }
    } catch (RuntimeException | Error e) {
      if (speaks) {
        Console.failed("nothing was written", e);
      }
    }
  }
}
