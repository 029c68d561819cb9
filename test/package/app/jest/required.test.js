const { fit } = require("nullsift");
const { renderReport } = require("nullsift/report");
const { draw, laws } = require("nullsift/simulate");
const { listColumns } = require("nullsift/table");

test("the package works in Jest, from CommonJS", async () => {
  const noise = laws.studentT({ df: 5 });
  expect(renderReport(fit(draw(noise, 500), { noise: noise.model() }))).toMatch(/<svg /);
  expect(await listColumns([Buffer.from("a,b\n1,2\n")])).toHaveLength(2);
});
