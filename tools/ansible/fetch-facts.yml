# Saves the scene of a JVM on every host, and fetches each host's facts. See docs/fleets.md.
#
#   ansible-playbook -i inventory --become --forks 50 fetch-facts.yml -e diag_match=OrderService
#   diag diagnose facts-*/
#
# diag_binary         the program to copy; it must run on the hosts (default: the diag on PATH)
# diag_pid            the JVM, or
# diag_match          a regular expression for its command line (default: the host's only JVM)
# diag_dest           the folder for HOST.facts.json (default: ./facts-TIME)
# diag_collect_flags  a list of more arguments for `diag collect`
# diag_extract_flags  likewise for `diag extract`
# diag_keep_scenes    true to fetch the raw archives too, into DEST-scenes
# diag_remote_tmp     where on a host the program may be run from (default: its temporary folder)
---
- name: Fetch the facts of every host
  hosts: all
  gather_facts: false
  vars:
    diag_program: "{{ diag_work.path }}/diag"
    diag_target: >-
      {{ ['--pid=' ~ diag_pid] if diag_pid is defined
         else ['--match=' ~ diag_match] if diag_match is defined else [] }}
  tasks:
    # A new folder for each run, so that a host that fails now is not judged by its old facts.
    - name: Settle the local paths
      ansible.builtin.set_fact:
        diag_folder: "{{ diag_dest | default(now().strftime('facts-%Y%m%d-%H%M%S')) | realpath }}"
      run_once: true

    - name: Make the folder for the facts
      ansible.builtin.file:
        path: "{{ item }}"
        state: directory
        mode: "0700"
      loop: >-
        {{ [diag_folder] + ([diag_folder ~ '-scenes'] if diag_keep_scenes | default(false) | bool
                            else []) }}
      delegate_to: localhost
      vars:
        ansible_become: false  # unlike the keyword, this also beats the inventory
      run_once: true

    - name: Make a private folder on the host
      ansible.builtin.tempfile:
        state: directory
        prefix: diag-
        path: "{{ diag_remote_tmp | default(omit) }}"
      register: diag_work

    - name: Collect, extract and fetch
      block:
        - name: Copy the program
          ansible.builtin.copy:
            src: "{{ (diag_binary if diag_binary is defined else lookup('pipe', 'command -v diag'))
                     | realpath }}"
            dest: "{{ diag_program }}"
            mode: "0700"

        - name: Save the scene
          ansible.builtin.command:
            argv: "{{ [diag_program, 'collect', '-o', 'scene.tar.gz']
                      + diag_target + diag_collect_flags | default([]) }}"
            chdir: "{{ diag_work.path }}"
          timeout: 600

        - name: Extract its facts
          ansible.builtin.command:
            argv: "{{ [diag_program, 'extract', 'scene.tar.gz', '-o', 'host.facts.json',
                       '--host', '*=' ~ inventory_hostname] + diag_extract_flags | default([]) }}"
            chdir: "{{ diag_work.path }}"
          timeout: 600

        - name: Fetch the facts
          ansible.builtin.fetch:
            src: "{{ diag_work.path }}/host.facts.json"
            dest: "{{ diag_folder }}/{{ inventory_hostname }}.facts.json"
            flat: true

        - name: Fetch the scene
          ansible.builtin.fetch:
            src: "{{ diag_work.path }}/scene.tar.gz"
            dest: "{{ diag_folder }}-scenes/{{ inventory_hostname }}.tar.gz"
            flat: true
          when: diag_keep_scenes | default(false) | bool
      always:
        - name: Leave nothing on the host
          ansible.builtin.file:
            path: "{{ diag_work.path }}"
            state: absent

    - name: Say what to run next
      ansible.builtin.debug:
        msg: diag diagnose {{ diag_folder | quote }}
      run_once: true
