// The package from CommonJS.
const { fit, normal } = require("nullsift");

console.log(fit([0.3, -1, 0.5, 40], { noise: normal() }).classify([0, 40]).join(""));
