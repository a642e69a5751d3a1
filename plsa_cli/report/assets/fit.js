// How the fit went, and how to repeat it.

function showFit({ command, settings, converged, iterations, logLikelihood, perplexity }) {
  const chart = (title, ys) =>
    lineChart({
      title,
      ys,
      xs: iterations,
      names: iterations.map(String),
      tick: (value) => number(value, 2),
      describe: (i) => `Iteration ${iterations[i]}: ${number(ys[i], 1)}`,
    });
  const listed = sentence(...Object.entries(settings).map(([name, value]) => `${name.replaceAll("_", " ")} ${value}`));
  const outcome = converged ? "Converged after" : "Stopped, not yet converged, after";
  filled(byId("fit"), {}, [
    iterations.length > 0 && [
      html("p", { class: "quiet" }, `${outcome} ${plural(iterations.at(-1), "iteration")}. Both curves are for the training documents.`),
      html("div", { class: "pair" }, chart("Log-likelihood (higher is better)", logLikelihood), chart("Perplexity (lower is better)", perplexity)),
    ],
    html("h3", { class: "later" }, "To repeat it"),
    command && html("pre", {}, command),
    html("p", { class: "quiet" }, listed),
  ]).hidden = !listed && iterations.length === 0;
}
