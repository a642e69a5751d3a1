// How the fit went, and how to repeat it.

function buildFitView() {
  const { command, settings, converged, iterations, logLikelihood, perplexity, curveNote } = data.fit;
  const chart = (title, column, ys) => {
    const series = { xs: iterations, ys, names: iterations.map(String), tick: (value) => number(value, 2) };
    const describe = () => ({
      title,
      about: ["By iteration, for the training documents.", curveNote].filter(Boolean),
      draw: (width) => plot(series, width).chart,
      rows: () => iterations.map((iteration, i) => ({ iteration, [column]: ys[i] })),
    });
    return html(
      "section",
      {},
      chartHeading(title, describe),
      lineChart(title, series, (i) => `Iteration ${iterations[i]}: ${number(ys[i], 1)}`),
    );
  };
  const listed = sentence(...Object.entries(settings).map(([name, value]) => `${name.replaceAll("_", " ")} ${value}`));
  const outcome = converged ? "Converged after" : "Stopped, not yet converged, after";
  fill(
    "fit-view",
    html("h2", {}, "The fit"),
    iterations.length > 0 && [
      note(`${outcome} ${plural(iterations.at(-1), "iteration")}. Both curves are for the training documents.`),
      html(
        "div",
        { class: "pair" },
        chart("Log-likelihood (higher is better)", "log_likelihood", logLikelihood),
        chart("Perplexity (lower is better)", "perplexity", perplexity),
      ),
      curveNote && note(curveNote),
    ],
    listed &&
      html("div", { class: "part" }, html("h3", {}, "To repeat it"), command && html("pre", {}, command), note(listed)),
  );
}
