package io.magicdiv.agent;

/** What the agent says on standard error. */
final class Console {
  private static volatile boolean askedForPermission;

  private Console() {}

  static void say(String line) {
    System.err.println("magicdiv: " + line);
  }

  /** Says what failed; or, the first time that a security manager is the cause, what to grant. */
  static void failed(String consequence, Throwable failure) {
    Throwable cause = failure instanceof ExceptionInInitializerError ? failure.getCause() : failure;
    if (!(cause instanceof SecurityException)) {
      say(consequence + " after an internal error: " + failure);
    } else if (!askedForPermission) {
      askedForPermission = true;
      say(
          consequence
              + ": "
              + cause.getMessage()
              + "; add to the security policy: grant codeBase \"file:PATH/magicdiv-agent.jar\" { permission java.security.AllPermission; };");
    }
  }
}
