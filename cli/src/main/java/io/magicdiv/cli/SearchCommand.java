package io.magicdiv.cli;

import io.magicdiv.formats.FileProblem;
import io.magicdiv.superopt.Budget;
import io.magicdiv.superopt.Domain;
import io.magicdiv.superopt.Instruction;
import io.magicdiv.superopt.Problem;
import io.magicdiv.superopt.Search;
import io.magicdiv.superopt.Specification;
import io.magicdiv.superopt.SpecificationCompiler;
import io.magicdiv.superopt.SpecificationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "search",
    description = "Finds the shortest branch-free sequence that meets a specification.")
final class SearchCommand extends BaseCommand {
  @Parameters(
      paramLabel = "SPEC",
      description =
          "A Java expression in x; a predicate on x and the result r; or a .java file with one method.")
  String specification = "";

  @Option(names = "--float", description = "In an expression, x and r are floats.")
  boolean floats;

  @Option(
      names = "--range",
      paramLabel = "MIN..MAX",
      description = "The inputs. Default: every int, or every positive normal float.")
  @Nullable String range;

  @Option(
      names = "--ops",
      paramLabel = "OP",
      split = ",",
      description =
          "Operations: ${COMPLETION-CANDIDATES}. Default: all but fsub; for a float, add,sub,and,or,xor.")
  @Nullable List<Instruction> operations;

  @Option(
      names = "--last",
      paramLabel = "OP",
      split = ",",
      description =
          "What the last operation may be. Default: any of --ops; for a float result, fsub.")
  @Nullable List<Instruction> last;

  @Option(
      names = "--constants",
      paramLabel = "N",
      split = ",",
      description = "Constants to add to the pool.")
  List<String> constants = new ArrayList<>();

  @Option(
      names = "--max-ops",
      paramLabel = "N",
      description = "The longest program to try. Default: ${DEFAULT-VALUE}.")
  int maxLength = 5;

  @Option(
      names = "--time",
      paramLabel = "SECONDS",
      description = "The time limit. Default: ${DEFAULT-VALUE}.")
  int seconds = 120;

  @Option(
      names = "--memory",
      paramLabel = "MB",
      description = "The limit on stored programs. Default: 1024, or half the heap if less.")
  long megabytes = 1024;

  @Override
  public Integer call() throws IOException {
    if (maxLength < 0 || maxLength > Search.MAX_LENGTH || seconds < 1 || megabytes < 1) {
      throw misuse(
          "--max-ops must be from 0 to "
              + Search.MAX_LENGTH
              + ", and --time and --memory at least 1");
    }
    Progress progress = new Progress(commandLine().getErr());
    try {
      Specification spec = compile();
      long bytes = Math.min(megabytes, Runtime.getRuntime().maxMemory() >> 21) << 20;
      Search search =
          new Search(problem(spec), new Budget(maxLength, Duration.ofSeconds(seconds), bytes));
      Search.Result result = search.run(text -> progress.show(() -> text));
      progress.clear();
      if (result instanceof Search.Found found) {
        out().print(found.asJava());
        out().flush();
        return 0;
      }
      Main.say(commandLine(), ((Search.NotFound) result).describe());
    } catch (SpecificationException e) {
      progress.clear();
      commandLine().getErr().println("magicdiv: " + e.getMessage());
    }
    return 1;
  }

  private Specification compile() throws IOException {
    if (!specification.endsWith(".java")) {
      return SpecificationCompiler.expression(specification, floats);
    }
    try {
      return SpecificationCompiler.method(Files.readString(Path.of(specification)));
    } catch (IOException e) {
      throw FileProblem.of(specification, e);
    }
  }

  private Problem problem(Specification spec) {
    try {
      Problem standard =
          Problem.standard(
              spec,
              range == null
                  ? Domain.standard(spec.takesFloat())
                  : Domain.parse(range, spec.takesFloat()));
      List<Instruction> inner = operations == null ? standard.operations() : operations;
      List<Instruction> ending =
          last != null ? last : operations == null ? standard.last() : Problem.endings(spec, inner);
      List<Integer> pool = new ArrayList<>(standard.constants());
      constants.forEach(text -> pool.add(Domain.parseInt(text)));
      return new Problem(spec, standard.domain(), inner, ending, pool);
    } catch (IllegalArgumentException e) {
      throw misuse(String.valueOf(e.getMessage()));
    }
  }
}
