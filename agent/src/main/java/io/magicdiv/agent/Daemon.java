package io.magicdiv.agent;

/** Starts the agent's threads where the program's own count of threads does not see them. */
final class Daemon {
  private Daemon() {}

  static Thread start(String name, Runnable work) {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread thread = new Thread(root, work, name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    thread.start();
    return thread;
  }
}
