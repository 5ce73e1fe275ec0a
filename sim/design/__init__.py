"""Making a box by drawing and stacking: the steps that the sandbox and `tada box` share."""
