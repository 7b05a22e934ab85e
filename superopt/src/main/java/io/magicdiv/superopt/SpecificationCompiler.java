package io.magicdiv.superopt;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Compiles a specification with the JDK's compiler. */
public final class SpecificationCompiler {
  private static final Pattern HEADER = Pattern.compile("(?m)^\\s*(import|package)\\s[^;]*;");
  private static final Pattern NUMBER =
      Pattern.compile("(?<![\\w.])(0[xX][0-9a-fA-F_]+|[0-9][0-9_]*)(?![\\w.])");
  private static final Set<Class<?>> OPERAND_TYPES = Set.of(int.class, float.class);

  private SpecificationCompiler() {}

  /**
   * Compiles an expression in {@code x}; one that mentions {@code r} is a predicate on the result.
   */
  public static Specification expression(String text, boolean floats) {
    String type = floats ? "float" : "int";
    if (Pattern.compile("\\br\\b").matcher(text).find()) {
      return method(
          "static boolean spec(%s x, %s r) { return\n%s\n; }".formatted(type, type, text));
    }
    SpecificationException first = null;
    for (String result : floats ? List.of("int", "float", "boolean") : List.of("int", "boolean")) {
      try {
        return method("static %s spec(%s x) { return\n%s\n; }".formatted(result, type, text));
      } catch (SpecificationException e) {
        first = first == null ? e : first;
      }
    }
    throw requireNonNull(first);
  }

  /** Compiles a static method, with any imports and private helpers, alone or inside a class. */
  public static Specification method(String source) {
    String text = source.replace("\uFEFF", "");
    String imports =
        HEADER
            .matcher(text)
            .results()
            .filter(line -> line.group(1).equals("import"))
            .map(line -> line.group().strip())
            .collect(Collectors.joining());
    String members =
        HEADER.matcher(text).replaceAll(line -> line.group().replaceAll("[^\\r\\n]", ""));
    Method method = entryPoint(compile(imports, members, ""));
    Class<?>[] parameters = method.getParameterTypes();
    boolean isPredicate = parameters.length == 2;
    Class<?> result = isPredicate ? parameters[1] : method.getReturnType();
    String call =
        "%s.%s(%s%s)"
            .formatted(
                method.getDeclaringClass().getCanonicalName(),
                method.getName(),
                fromBits(parameters[0], "x"),
                isPredicate ? ", " + fromBits(result, "r") : "");
    String value =
        isPredicate || result == boolean.class
            ? "(" + call + " ? 1 : 0)"
            : result == float.class ? "Float.floatToIntBits(" + call + ")" : call;
    String adapters =
        "public static final java.util.function.IntUnaryOperator FUNCTION$ = %s;"
                .formatted(isPredicate ? "null" : "x -> " + value)
            + "public static final java.util.function.IntBinaryOperator PREDICATE$ = (x, r) -> %s;"
                .formatted(isPredicate ? value : value + " == r ? 1 : 0");
    try {
      Class<?> compiled = compile(imports, members, adapters);
      return new Specification(
          parameters[0] == float.class,
          result == float.class,
          (IntUnaryOperator) compiled.getField("FUNCTION$").get(null),
          (IntBinaryOperator) compiled.getField("PREDICATE$").get(null),
          literals(members));
    } catch (ReflectiveOperationException | ExceptionInInitializerError e) {
      throw new SpecificationException("the specification's initialiser threw " + e.getCause());
    }
  }

  private static String fromBits(Class<?> type, String name) {
    return type == float.class ? "Float.intBitsToFloat(" + name + ")" : name;
  }

  private static List<Integer> literals(String source) {
    return NUMBER
        .matcher(source.replaceAll("//.*", ""))
        .results()
        .map(number -> number.group().replace("_", ""))
        .map(
            digits ->
                digits.matches("0[xX].+")
                    ? new BigInteger(digits.substring(2), 16)
                    : new BigInteger(digits))
        .map(BigInteger::intValue)
        .distinct()
        .toList();
  }

  private static Method entryPoint(Class<?> holder) {
    List<Method> candidates =
        Stream.concat(Stream.of(holder), Stream.of(holder.getDeclaredClasses()))
            .flatMap(type -> Stream.of(type.getDeclaredMethods()))
            .filter(SpecificationCompiler::hasUsableShape)
            .toList();
    if (candidates.size() > 1) {
      candidates =
          candidates.stream().filter(method -> !Modifier.isPrivate(method.getModifiers())).toList();
    }
    if (candidates.size() != 1) {
      throw new SpecificationException(
          "a specification needs exactly one static method that is not private: either from an int or float to an int, float or boolean, or a boolean test of an input and a result");
    }
    return candidates.get(0);
  }

  private static boolean hasUsableShape(Method method) {
    Class<?> result = method.getReturnType();
    int parameters = method.getParameterCount();
    return Modifier.isStatic(method.getModifiers())
        && !method.isSynthetic()
        && OPERAND_TYPES.containsAll(List.of(method.getParameterTypes()))
        && (parameters == 1 && OPERAND_TYPES.contains(result)
            || (parameters == 1 || parameters == 2) && result == boolean.class);
  }

  /** The wrapper adds no line in front, so the compiler's messages give the user's line numbers. */
  private static Class<?> compile(String imports, String members, String adapters) {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    if (javac == null) {
      throw new SpecificationException("search needs a JDK, and this Java has no compiler");
    }
    try {
      Path directory = Files.createTempDirectory("magicdiv-spec");
      try {
        Path file =
            Files.writeString(
                directory.resolve("Spec.java"),
                imports + "public class Spec { " + members + "\n" + adapters + "}");
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        if (javac.run(
                null,
                messages,
                messages,
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                directory.toString(),
                file.toString())
            != 0) {
          throw new SpecificationException(
              "the specification does not compile:\n"
                  + messages
                      .toString(Charset.defaultCharset())
                      .replace(file + ":", "line ")
                      .strip());
        }
        return loadAll(directory);
      } finally {
        try (Stream<Path> files = Files.walk(directory)) {
          files.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
        }
      }
    } catch (IOException | ClassNotFoundException e) {
      throw new SpecificationException("cannot compile the specification: " + e);
    }
  }

  /** Loads every class at once, since the files are about to go. */
  private static Class<?> loadAll(Path directory) throws IOException, ClassNotFoundException {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {directory.toUri().toURL()}, null);
        Stream<Path> files = Files.list(directory)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        loader.loadClass(file.getFileName().toString().replace(".class", ""));
      }
      return loader.loadClass("Spec");
    }
  }
}
