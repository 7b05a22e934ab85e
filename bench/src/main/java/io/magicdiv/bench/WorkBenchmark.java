package io.magicdiv.bench;

import io.magicdiv.bench.work.Catalogue;
import io.magicdiv.bench.work.Data;
import io.magicdiv.bench.work.Work;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The one JMH benchmark. Each fork runs a single work, so the JIT sees only that. */
@State(Scope.Thread)
public class WorkBenchmark {
  @Param("int")
  public String name = "int";

  @Param("4096")
  public int length;

  private Work.Job job = data -> 0;
  private Data data = new Data(0);

  @Setup
  public void prepare() {
    job = Catalogue.named(name).job();
    data = new Data(length);
  }

  @Benchmark
  public long run() throws Exception {
    return job.run(data);
  }
}
