// Counts the hits of a breakpoint in a hot loop of 2,000 trips. Its arguments are options for the debugged JVM.
import com.sun.jdi.*;
import com.sun.jdi.connect.*;
import com.sun.jdi.event.*;
import java.util.Map;

public class Breakpoints {
  public static class Target {
    static volatile int divisor = 7;
    static void scale(int[] in, int[] out, int d) { int h = 1;
      for (int i = 0; i < in.length; i++)
        out[i] = h = (h * 131 + in[i]) % d;
    }
    static void warm() { }
    public static void main(String[] args) {
      int[] in = new int[2000], out = new int[2000];
      for (long end = System.nanoTime() + 1_000_000_000L; System.nanoTime() < end; ) scale(in, out, divisor);
      warm();
      scale(in, out, divisor);
    }
  }

  public static void main(String[] args) throws Exception {
    LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
    Map<String, Connector.Argument> with = connector.defaultArguments();
    with.get("main").setValue("Breakpoints$Target");
    with.get("options").setValue("-cp " + System.getProperty("java.class.path") + " " + String.join(" ", args));
    VirtualMachine vm = connector.launch(with);
    var requests = vm.eventRequestManager();
    var prepare = requests.createClassPrepareRequest();
    prepare.addClassFilter("Breakpoints$Target");
    prepare.enable();
    int hits = 0;
    Object first = null;
    while (true) {
      EventSet events = vm.eventQueue().remove();
      for (Event event : events) {
        if (event instanceof ClassPrepareEvent e)
          requests.createBreakpointRequest(e.referenceType().methodsByName("warm").get(0).location()).enable();
        if (event instanceof BreakpointEvent e) {
          if (e.location().method().name().equals("warm"))
            requests.createBreakpointRequest(e.location().declaringType().locationsOfLine(12).get(0)).enable();
          else if (hits++ == 0) first = e.thread().frame(0).getValue(e.thread().frame(0).visibleVariableByName("i"));
        }
        if (event instanceof VMDisconnectEvent) { System.out.println(hits + " hits, the first with i = " + first); return; }
      }
      events.resume();
    }
  }
}
