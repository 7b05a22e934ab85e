package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.loop.MethodFacts;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.ssa.Budget;
import io.magicdiv.core.ssa.EnclosingClass;
import io.magicdiv.core.ssa.SsaMethod;
import io.magicdiv.core.ssa.UnsupportedFlowException;
import io.magicdiv.core.target.Architecture;
import io.magicdiv.core.target.Target;
import io.magicdiv.core.target.Vectors;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Compiles Java source in memory, and loads classes from bytes. */
public final class Fixture {
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  private static final JavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);

  /** Mutation testing runs each test thousands of times in one JVM. */
  private static final Map<String, Map<String, byte[]>> COMPILED = new ConcurrentHashMap<>();

  private Fixture() {}

  /** Returns the class files of a class {@code K} with the given members, by class name. */
  public static Map<String, byte[]> compile(String members) {
    Map<String, byte[]> copies = new HashMap<>();
    COMPILED
        .computeIfAbsent(members, Fixture::javac)
        .forEach((name, bytes) -> copies.put(name, bytes.clone()));
    return copies;
  }

  private static Map<String, byte[]> javac(String members) {
    Map<String, byte[]> classes = new HashMap<>();
    JavaFileObject source =
        new SimpleJavaFileObject(URI.create("string:///K.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean lenient) {
            return "public class K { " + members + "\n}";
          }
        };
    JavaFileManager inMemory =
        new ForwardingJavaFileManager<>(FILES) {
          @Override
          public JavaFileObject getJavaFileForOutput(
              Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("string:///" + name), kind) {
              @Override
              public OutputStream openOutputStream() {
                return new ByteArrayOutputStream() {
                  @Override
                  public void close() {
                    classes.put(name, toByteArray());
                  }
                };
              }
            };
          }
        };
    StringWriter errors = new StringWriter();
    boolean compiled =
        JAVAC.getTask(errors, inMemory, null, List.of("-proc:none"), null, List.of(source)).call();
    assertThat(compiled).as(errors.toString()).isTrue();
    return classes;
  }

  /** Returns the class with another major version. */
  public static byte[] withVersion(byte[] bytes, int version) {
    byte[] copy = bytes.clone();
    copy[7] = (byte) version;
    return copy;
  }

  /** Returns {@code K}, marked as a Java 8 class so that the target alone decides the release. */
  public static byte[] portable(Map<String, byte[]> classes) {
    return withVersion(classes.get("K"), Opcodes.V1_8);
  }

  public static Outcome rewrite(byte[] bytes, Settings settings) {
    try {
      return new Rewriter(settings).rewrite(bytes);
    } catch (MalformedClassException e) {
      throw new AssertionError(e);
    }
  }

  /** Rewrites as the agent would, but for {@link TestHooks}. */
  public static Outcome rewriteWithHooks(byte[] bytes, Settings settings) {
    try {
      return new Rewriter(settings).rewrite(bytes, ClassScan.of(bytes), new TestHost(), true);
    } catch (MalformedClassException e) {
      throw new AssertionError(e);
    }
  }

  public static Settings forRelease(int release) {
    return Settings.of(Target.hotSpot(release, Architecture.X86_64));
  }

  /** Returns settings for "21", any JVM from that release on, or for "21 AVX2", just that one. */
  public static Settings forTarget(String target) {
    String[] parts = target.split(" ");
    int release = Integer.parseInt(parts[0]);
    return parts.length == 1
        ? forRelease(release)
        : Settings.of(
            new Target(
                release,
                Architecture.X86_64,
                Target.Execution.OPTIMISED,
                Vectors.valueOf(parts[1]),
                true));
  }

  /** Returns the plan's form and sequence, or the reason, as reports name them. */
  public static String verdict(SiteReport site) {
    return site.plan() == null
        ? site.reason().id()
        : site.plan().form().id() + " " + site.plan().sequence();
  }

  /** Loads the classes in a loader of their own, with other bytes for the one that is returned. */
  public static Class<?> load(Map<String, byte[]> classes, String name, byte[] bytes) {
    ClassLoader loader =
        new ClassLoader(Fixture.class.getClassLoader()) {
          @Override
          protected Class<?> findClass(String wanted) throws ClassNotFoundException {
            byte[] found = wanted.equals(name) ? bytes : classes.get(wanted);
            if (found == null) {
              throw new ClassNotFoundException(wanted);
            }
            return defineClass(wanted, found, 0, found.length);
          }
        };
    try {
      return Class.forName(name, true, loader);
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  /** Returns an instance of a class that the core has written to extend the given one. */
  public static <T> T instance(Class<T> superclass, byte[] classFile) {
    try {
      return superclass.cast(
          load(Map.of(), superclass.getName() + "$Written", runnable(classFile))
              .getConstructor()
              .newInstance());
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  public static Method method(Class<?> type, String name) {
    Method method =
        Stream.of(type.getDeclaredMethods())
            .filter(m -> m.getName().equals(name))
            .findFirst()
            .orElseThrow();
    method.setAccessible(true);
    return method;
  }

  /** Calls a static method, and returns its result or what it threw, with the frames down to it. */
  public static String outcome(Method method, Object... arguments) {
    return outcomeOn(null, method, arguments);
  }

  public static String outcomeOn(Object instance, Method method, Object... arguments) {
    try {
      method.setAccessible(true);
      return String.valueOf(method.invoke(instance, arguments));
    } catch (InvocationTargetException e) {
      Stream<String> frames = Stream.of(e.getCause().getStackTrace()).map(Object::toString);
      return e.getCause()
          + " at "
          + frames.takeWhile(frame -> !frame.contains(".reflect.")).toList();
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }

  /** Returns the class with each instruction passed through an edit. */
  public static byte[] edited(byte[] bytes, BiConsumer<MethodNode, AbstractInsnNode> edit) {
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, 0);
    for (MethodNode method : type.methods) {
      Stream.of(method.instructions.toArray())
          .forEach(instruction -> edit.accept(method, instruction));
    }
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }

  /**
   * Lets JDK 17 run what was planned for a later release, by supplying the one method that it
   * lacks.
   */
  public static byte[] runnable(byte[] bytes) {
    return Runtime.version().feature() > 17
        ? bytes
        : edited(
            bytes,
            (method, instruction) -> {
              if (instruction instanceof MethodInsnNode call
                  && call.name.equals("unsignedMultiplyHigh")) {
                call.owner = Type.getInternalName(Fixture.class);
              }
            });
  }

  public static long unsignedMultiplyHigh(long a, long b) {
    return Math.multiplyHigh(a, b) + (a >> 63 & b) + (b >> 63 & a);
  }

  /** Analyses the last method of a class with the given members. */
  public static MethodFacts facts(String members)
      throws MalformedClassException, UnsupportedFlowException {
    ClassNode type = new ClassNode();
    new ClassReader(compile(members).get("K")).accept(type, ClassReader.EXPAND_FRAMES);
    Budget budget = new Budget();
    budget.startMethod();
    return new MethodFacts(
        new SsaMethod(new EnclosingClass(type), type.methods.get(type.methods.size() - 1), budget),
        Set.of());
  }
}
