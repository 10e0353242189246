// Finds controls by name in the page's mirror, and uses them with real pointer and key events.
import { expect, test as base } from "@playwright/test";

import { serve } from "../../web/serve.mjs";
import { ROOT } from "../support/command.mjs";

export class Student {
  constructor(page) {
    this.page = page;
  }

  control(role, name) {
    return this.page.getByRole(role, { name, exact: true }).first();
  }

  reading(name) {
    return this.control("status", name);
  }

  async number(name) {
    return Number((await this.reading(name).textContent()).replaceAll(",", "").replace("−", "-"));
  }

  /** Waits until the page has stopped drawing. */
  async rest() {
    await expect(this.page.getByRole("main")).toHaveAttribute("aria-busy", "false");
  }

  /** A point within a control, as shares of its width and height. Scrolls to it with the wheel. */
  async point(role, name, across = 0.5, down = 0.5) {
    const control = this.control(role, name);
    const { height } = this.page.viewportSize();
    for (let turn = 0; ; turn++) {
      const box = await control.boundingBox();
      if (turn === 20 || (await control.evaluate((element) => element.classList.contains("reachable")))) {
        return [box.x + across * box.width, box.y + down * box.height];
      }
      await this.page.mouse.move(
        box.x - 6,
        box.y > height - 30 ? height - 30 : Math.min(Math.max(box.y, 70), box.x > 640 && box.x < 970 ? 200 : height),
      );
      await this.page.mouse.wheel(0, box.y > 130 ? 100 : -100);
      await this.page.waitForTimeout(150);
    }
  }

  async press(role, name, across, down) {
    await this.page.mouse.click(...(await this.point(role, name, across, down)));
  }

  async click(role, name, across, down) {
    await this.press(role, name, across, down);
    await this.rest();
  }

  async choose(menu, option) {
    await this.click("button", menu);
    await this.click("option", option);
  }

  async key(key) {
    await this.page.keyboard.press(key);
    await this.rest();
  }

  async type(name, text) {
    await this.click("textbox", name);
    await this.page.keyboard.type(text);
    await this.key("Enter");
  }

  async paste(name, text) {
    await this.page.context().grantPermissions(["clipboard-write", "clipboard-read"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.click("textbox", name);
    await this.key("Control+v");
  }

  async open(slot, files) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press("button", `Open ${slot}`);
    await (await chooser).setFiles(files);
  }
}

export const test = base.extend({
  student: async ({ page }, use, { project }) => {
    const server = await serve(`${ROOT}/build/site`, { isolated: project.name === "threads" });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(server.url) || faults.push(`requested ${request.url()}`));
    await page.goto(server.url);
    await expect(page.getByRole("main")).toHaveAttribute("data-build", project.name);
    const student = new Student(page);
    await student.rest();
    await use(student);
    server.close();
    expect(faults).toEqual([]);
  },
});
